import { isIgnored } from '@precedent/change';
import { LIMITS, type RepoConfig } from '@precedent/contracts';
import { blobSizes } from '../git/blobs.js';
import { originsOf } from '../git/copies.js';
import type { ObjectStore } from '../git/object-store.js';
import { readablePath } from '../git/raw-path.js';
import type { TreeChange } from '../git/tree-diff.js';
import { kindOf, type TreeEntry } from '../git/tree.js';

/**
 * The paths at which a change puts the text of an ignored file, by moving or copying it. `sources` are the files
 * that it may have copied. Text that a file which is not ignored holds too is nobody's secret.
 */
export async function copiesOfIgnored(
  store: ObjectStore,
  config: RepoConfig,
  changes: readonly TreeChange[],
  sources: readonly TreeEntry[],
): Promise<Set<string>> {
  const isHidden = (file: TreeEntry | undefined): boolean =>
    isIgnored(file && readablePath(file.rawPath), config);
  const files = sources.filter((file) => kindOf(file) === 'file');
  const idsOf = (some: readonly TreeEntry[]): Set<string> => new Set(some.map(({ id }) => id));
  const open = idsOf(files.filter((file) => !isHidden(file)));
  const hidden = idsOf(files.filter(isHidden)).difference(open);

  const written = changes.flatMap(({ before, after }) =>
    after && !isHidden(after) ? { before, after } : [],
  );
  const added = idsOf(
    written.flatMap(({ before, after }) => (before || kindOf(after) !== 'file' ? [] : after)),
  );
  const copied = hidden.union(await likest(store, added, hidden, open));
  return new Set(
    written
      .filter(({ before, after }) => isHidden(before) || copied.has(after.id))
      .map(({ after }) => readablePath(after.rawPath)),
  );
}

/** The blobs that are more like a hidden one than like any other. Two short files may share a licence and no more. */
async function likest(
  store: ObjectStore,
  blobs: ReadonlySet<string>,
  hidden: ReadonlySet<string>,
  open: ReadonlySet<string>,
): Promise<Set<string>> {
  if (blobs.size === 0 || hidden.size === 0) return new Set();
  const readable = async (ids: Iterable<string>): Promise<string[]> => {
    const sizes = await blobSizes(store.git, [...ids]);
    return [...sizes].flatMap(([id, size]) => (size <= LIMITS.notebookBytes ? id : []));
  };
  // Comparing with the whole repository is slow, so only those that resemble a hidden file get that far.
  const sources = await readable(hidden);
  const alike = await originsOf(store, await readable(blobs), sources);
  if (alike.size === 0) return new Set();
  const origins = await originsOf(store, [...alike.keys()], [...sources, ...(await readable(open))]);
  return new Set([...origins].flatMap(([blob, source]) => (hidden.has(source) ? blob : [])));
}
