import { Exclusion } from '@precedent/contracts';
import { z } from 'zod';
import { attributesAt } from '../git/attributes.js';
import type { ObjectStore } from '../git/object-store.js';
import { readablePath } from '../git/raw-path.js';
import { diffTrees } from '../git/tree-diff.js';
import type { PinnedFile } from './changed-files.js';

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
  const rawPaths = changes.map(({ before, after }) => (after ?? before)?.rawPath ?? '');
  const attributes = await attributesAt(store, base, rawPaths);

  const files = new Map<string, PinnedFile>();
  changes.forEach((change, index) => {
    // A name that is not UTF-8 can read the same as another, and neither file may be lost.
    let { path } = change.entry;
    while (files.has(path)) path += ' (again)';
    files.set(path, {
      ...change,
      entry: { ...change.entry, path },
      attributes: attributes.get(rawPaths[index] ?? '') ?? {},
    });
  });
  for (const { rawPath, exclusion } of uncopied) {
    const path = readablePath(rawPath);
    files.set(path, {
      entry: { path, change: files.has(path) ? 'modified' : 'added', additions: 0, deletions: 0 },
      before: undefined,
      after: undefined,
      attributes: {},
      uncopied: exclusion,
    });
  }
  return files;
}
