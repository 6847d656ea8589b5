import { lstat, open, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { EXCLUSIONS } from '@precedent/change';
import { LIMITS, PrecedentError, type Exclusion } from '@precedent/contracts';
import pLimit from 'p-limit';
import { z } from 'zod';
import { attributesAt } from '../git/attributes.js';
import { ObjectStore } from '../git/object-store.js';
import { readablePath, type RawPath } from '../git/raw-path.js';
import { refuseTooManyFiles } from '../git/tree-diff.js';
import { exclusionByFilter } from '../pinned/attribute-exclusions.js';
import { exclusionOfLarge, SNIFF_BYTES, UNSCANNED } from '../pinned/contents.js';
import { UncopiedFile } from '../pinned/listing.js';
import { onMissing, systemCode } from '../storage/on-missing.js';
import type { PrivateFolders } from '../storage/private-folders.js';
import type { LocalRepository } from './local-repository.js';
import { editedSubmodules } from './submodules.js';
import { WorkingTree } from './working-tree.js';

/** Well past what can be read, so that git still pairs a large file that was only moved. Text is copied whatever its size, to be scanned. */
const MAX_BINARY_BYTES = 16 * 1024 * 1024;
const OPEN_FILES = 32;

const MANIFEST = 'snapshot.json';
const Manifest = z.object({ format: z.literal(1), uncopied: z.array(UncopiedFile) });

const INNER_REPOSITORY: Exclusion = {
  status: 'skipped',
  reason: 'a git repository of its own; review it with --repo',
};

const SPECIAL_FILE: Exclusion = { status: 'skipped', reason: 'not a regular file' };

/** Commits the work in progress into the folder `name`, which borrows the repository's objects and adds none to it. */
export async function takeSnapshot(
  repository: LocalRepository,
  folders: PrivateFolders,
  name: string,
  home: string,
): Promise<{ base: string | undefined; head: string }> {
  const dir = folders.pathOf(name);
  const base = await repository.resolve('HEAD');
  const tree = await WorkingTree.attach(repository, await repository.store.scratchIn(dir), home);
  const unstaged = await tree.survey();
  refuseTooManyFiles(unstaged.length, 'Add build output and dependencies to .gitignore.');

  const attributes = await attributesAt(repository.store, base, unstaged);
  const judged = await pLimit(OPEN_FILES).map(unstaged, async (path) => ({
    rawPath: path.replace(/\/$/, ''),
    exclusion: exclusionByFilter(attributes.get(path) ?? {}) ?? (await whyNotCopied(repository.root, path)),
  }));
  const uncopied = judged.flatMap(({ rawPath, exclusion }) => (exclusion ? [{ rawPath, exclusion }] : []));
  for (const rawPath of await editedSubmodules(repository, tree, folders, home))
    uncopied.push({ rawPath, exclusion: editedSubmodule(rawPath) });

  const leftOut = new Set(uncopied.map(({ rawPath }) => rawPath));
  await tree.unstage([...leftOut]);
  await tree.stage(judged.flatMap(({ rawPath }) => (leftOut.has(rawPath) ? [] : rawPath)));
  await writeFile(
    join(dir, MANIFEST),
    JSON.stringify({ format: 1, uncopied } satisfies z.infer<typeof Manifest>),
  );
  return { base, head: await tree.commit(base) };
}

export async function openSnapshot(
  { store: { location } }: LocalRepository,
  folders: PrivateFolders,
  name: string,
): Promise<{ store: ObjectStore; uncopied: UncopiedFile[] }> {
  const dir = folders.pathOf(name);
  const manifest = await readFile(join(dir, MANIFEST), 'utf8').catch(onMissing(undefined));
  if (manifest === undefined) {
    throw new PrecedentError(
      'not-found',
      'This snapshot of the work in progress was closed. Start the review again.',
    );
  }
  const objectDirs = [join(dir, 'objects'), ...location.objectDirs];
  const store = await ObjectStore.open({ ...location, objectDirs }, folders);
  return { store, uncopied: Manifest.parse(JSON.parse(manifest)).uncopied };
}

function editedSubmodule(rawPath: RawPath): Exclusion {
  const reason = `a submodule with uncommitted work; review it with --repo ${JSON.stringify(readablePath(rawPath))}`;
  return { status: 'failed', reason };
}

/** Looks before git does, since git gives up on all the files at the first that it cannot read. */
async function whyNotCopied(root: string, rawPath: RawPath): Promise<Exclusion | undefined> {
  if (rawPath.endsWith('/')) return INNER_REPOSITORY;
  const path = Buffer.concat([Buffer.from(`${root}/`), Buffer.from(rawPath, 'latin1')]);
  try {
    const stats = await lstat(path);
    // A tracked folder is a submodule, of which git records only the commit.
    if (stats.isSymbolicLink() || stats.isDirectory()) return undefined;
    if (!stats.isFile()) return SPECIAL_FILE;
    const file = await open(path);
    const { buffer } = await file.read(Buffer.alloc(SNIFF_BYTES)).finally(() => file.close());
    if (stats.size <= MAX_BINARY_BYTES) return undefined;
    if (exclusionOfLarge(buffer) === EXCLUSIONS.binary) return EXCLUSIONS.binary;
    return stats.size > LIMITS.scanBytes ? UNSCANNED : undefined;
  } catch (error) {
    const code = systemCode(error);
    return code === 'ENOENT'
      ? undefined
      : { status: 'failed', reason: `could not be read (${code ?? 'error'})` };
  }
}
