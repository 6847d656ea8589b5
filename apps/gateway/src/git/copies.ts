import { numberedTree } from './numbered-tree.js';
import type { ObjectStore } from './object-store.js';

/** For each of `blobs`, the one of `sources` that git takes it for a copy of, edited or not. All must be present. */
export async function originsOf(
  store: ObjectStore,
  blobs: readonly string[],
  sources: readonly string[],
): Promise<Map<string, string>> {
  if (blobs.length === 0 || sources.length === 0) return new Map();
  const output = await store.lasting(['origins', blobs, sources], () =>
    store.withScratch(async ({ git }) => {
      // No name is in both trees, so that git pairs them by content alone.
      const padding = sources.map(() => undefined);
      const trees = await Promise.all([
        numberedTree(git, sources),
        numberedTree(git, [...padding, ...blobs]),
      ]);
      return git(['diff-tree', '--raw', '--find-copies', '-l0', ...trees]);
    }),
  );
  const pairs = output.toString().matchAll(/^:\d+ \d+ (\w+) (\w+) [CR]/gm);
  return new Map(pairs.map(([, source = '', blob = '']) => [blob, source]));
}
