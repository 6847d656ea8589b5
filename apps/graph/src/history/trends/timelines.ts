import type { PastCommit } from '@precedent/contracts';
import { isFix, revertClaim } from '../messages.js';
import { isHandWritten } from '../paths.js';

/** One commit, with its files by the names that they have now. */
export interface Touch {
  readonly commit: PastCommit;
  readonly kind: 'revert' | 'fix' | 'other';
  /** How many commits ago. */
  readonly age: number;
  readonly paths: readonly string[];
}

/** A commit to more files than this says little about any of them. */
const SWEEPING = 20;

/** The commits to each file that still exists, through its renames. Both go newest first. */
export function timelinesOf(commits: readonly PastCommit[]): Map<string, Touch[]> {
  const timelines = new Map<string, Touch[]>();
  /** What became of the file that had a name at this point. Null once it was deleted. */
  const became = new Map<string, string | null>();
  const now = (path: string): string | null => (became.has(path) ? (became.get(path) ?? null) : path);
  commits.forEach((commit, age) => {
    const files = (commit.files ?? []).map((file) => ({ ...file, name: now(file.path) }));
    // A file that was deleted and then added again keeps its earlier commits.
    for (const { path, name, change } of files)
      if (change === 'deleted' && !(name && timelines.has(name))) became.set(path, null);
    for (const { oldPath, name } of files) if (oldPath !== undefined) became.set(oldPath, name);

    const written = files.filter(({ path }) => isHandWritten(path));
    const paths = written.flatMap(
      ({ path, name, change }) => (change === 'deleted' ? now(path) : name) ?? [],
    );
    const touch: Touch = { commit, kind: kindOf(commit), age, paths };
    for (const path of paths) {
      const timeline = timelines.get(path) ?? [];
      timelines.set(path, timeline);
      if (written.length <= SWEEPING) timeline.push(touch);
    }
  });
  return timelines;
}

function kindOf({ message }: PastCommit): Touch['kind'] {
  if (revertClaim(message)?.relands === false) return 'revert';
  return isFix(message) ? 'fix' : 'other';
}
