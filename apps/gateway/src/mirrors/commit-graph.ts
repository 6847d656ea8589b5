import { mkdir, rename, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { ObjectStore } from '../git/object-store.js';
import { onMissing } from '../storage/on-missing.js';

const FILE = 'objects/info/commit-graph';
/** Commits that it lacks are read the slow way, and a day's worth are few. */
const REWRITE_AFTER_MS = 24 * 60 * 60 * 1000;

/** Keeps git's index of commits, without which listing the latest ones in order reads every one. */
export async function keepCommitGraph(gitDir: string, store: ObjectStore, tip: string): Promise<void> {
  const path = join(gitDir, FILE);
  const stats = await stat(path).catch(onMissing(undefined));
  if (stats && Date.now() - stats.mtimeMs < REWRITE_AFTER_MS) return;
  await store.withScratch(async ({ dir, git }) => {
    await git(['commit-graph', 'write', '--stdin-commits'], { input: `${tip}\n` });
    await mkdir(dirname(path)).catch(() => undefined);
    await rename(join(dir, FILE), path);
  });
}
