import { mkdir, readdir, readFile, rename, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { ObjectStore } from '../git/object-store.js';
import { onMissing } from '../storage/on-missing.js';

/** git's own threshold. Each fetch adds a pack, and each pack slows every look-up. */
export const MAX_PACKS = 50;

export interface FileFacts {
  readonly path: string;
  readonly bytes: number;
  readonly modifiedAt: number;
}

/** Leaves out what another process removes meanwhile. */
export async function filesIn(dir: string): Promise<FileFacts[]> {
  const names = await readdir(dir).catch(onMissing([]));
  const files = names.map(async (name): Promise<FileFacts[]> => {
    const path = join(dir, name);
    const stats = await stat(path).catch(onMissing(undefined));
    return stats ? [{ path, bytes: stats.size, modifiedAt: stats.mtimeMs }] : [];
  });
  return (await Promise.all(files)).flat();
}

export function packDir(gitDir: string): string {
  return join(gitDir, 'objects', 'pack');
}

/** git sees a pack only once its index is there, so the index goes last. */
export async function movePacks(fromGitDir: string, toGitDir: string): Promise<void> {
  const names = await readdir(packDir(fromGitDir)).catch(onMissing([]));
  for (const extension of ['.pack', '.idx']) {
    for (const name of names.filter((candidate) => candidate.endsWith(extension))) {
      await rename(join(packDir(fromGitDir), name), join(packDir(toGitDir), name));
    }
  }
}

/** Merges all but the largest pack. No object is dropped, so readers and other fetches need not wait. */
export async function mergePacks(gitDir: string, store: ObjectStore): Promise<void> {
  const indexes = (await filesIn(packDir(gitDir))).filter(({ path }) => path.endsWith('.idx'));
  if (indexes.length <= MAX_PACKS) return;
  const small = indexes.toSorted((a, b) => b.bytes - a.bytes).slice(1);
  const ids: string[] = [];
  for (const { path } of small) {
    const args = ['show-index', `--object-format=${store.location.format}`];
    const listing = await store.git(args, { input: await readFile(path) });
    ids.push(listing.toString().replace(/^\d+ (\w+).*$/gm, '$1'));
  }
  const merged = await store.withScratch(async ({ dir, git }) => {
    const args = ['pack-objects', '--quiet', '--delta-base-offset', join(packDir(dir), 'pack')];
    await mkdir(packDir(dir));
    const name = (await git(args, { input: ids.join('') })).toString().trim();
    await movePacks(dir, gitDir);
    return name;
  });
  for (const { path } of small.filter((index) => !index.path.includes(merged))) {
    await rm(path, { force: true });
    await rm(path.replace(/\.idx$/, '.pack'), { force: true });
  }
}
