import { Exclusion } from '@precedent/contracts';
import { z } from 'zod';
import { attributesAt } from '../git/attributes.js';
import type { ObjectStore } from '../git/object-store.js';
import { readablePath, type RawPath } from '../git/raw-path.js';
import { diffTrees, type TreeChange } from '../git/tree-diff.js';
import type { PinnedFile } from './changed-files.js';
import { redactorOf } from './messages.js';

/** A changed file that is absent from the head commit, because it could not or must not be copied there. */
export const UncopiedFile = z.object({ rawPath: z.string(), exclusion: Exclusion });
export type UncopiedFile = z.infer<typeof UncopiedFile>;

export interface Pin {
  /** Absent when the change starts the history. */
  readonly base?: string | undefined;
  readonly head: string;
  readonly uncopied?: readonly UncopiedFile[];
}

/** Every changed file by its path. Attributes come from the base, so that a change cannot hide its own code. */
export async function listChange(
  store: ObjectStore,
  { base, head, uncopied = [] }: Pin,
): Promise<Map<string, PinnedFile>> {
  const changes = await diffTrees(store.git, base ?? store.emptyTree, head);
  const attributes = await attributesAt(store, base, changes.map(rawPathOf));

  const files = new Map(
    changes.map((change): [RawPath, PinnedFile] => [
      rawPathOf(change),
      { ...change, attributes: attributes.get(rawPathOf(change)) ?? {} },
    ]),
  );
  for (const { rawPath, exclusion } of uncopied) {
    // Where the base has the file, git has listed it as deleted.
    const change = files.has(rawPath) ? 'modified' : 'added';
    files.set(rawPath, {
      entry: { path: readablePath(rawPath), change, additions: 0, deletions: 0 },
      before: undefined,
      after: undefined,
      attributes: {},
      uncopied: exclusion,
    });
  }
  return byRedactedPath([...files.values()]);
}

function rawPathOf({ before, after }: TreeChange): RawPath {
  return (after ?? before)?.rawPath ?? '';
}

async function byRedactedPath(files: readonly PinnedFile[]): Promise<Map<string, PinnedFile>> {
  const redacted = await redactorOf(files.flatMap(({ entry }) => [entry.path, entry.oldPath ?? '']));
  const byPath = new Map<string, PinnedFile>();
  for (const { entry, ...file } of files) {
    // A name that is redacted, or is not UTF-8, can read the same as another. Neither file may be lost.
    let path = redacted(entry.path);
    while (byPath.has(path)) path += ' (again)';
    byPath.set(path, {
      ...file,
      entry: { ...entry, path, oldPath: entry.oldPath && redacted(entry.oldPath) },
    });
  }
  return byPath;
}
