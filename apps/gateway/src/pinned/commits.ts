import { inBatches, type ChangeOutline } from '@precedent/contracts';
import { commitsBetween, shallowCommits } from '../git/history.js';
import type { ObjectStore } from '../git/object-store.js';
import { onRefusal } from '../git/run-git.js';
import type { TreeChange } from '../git/tree-diff.js';
import { writtenVersions, type WrittenVersion } from '../git/written-versions.js';
import { scanVersions } from './commit-secrets.js';
import type { Pin } from './listing.js';

const COMMITS_PER_BATCH = 500;

/** What the commits of a change hold, beyond its diff. */
export interface Commits {
  /** Oldest first. */
  readonly ids: readonly string[];
  /** The versions of files that are no longer there at head. */
  readonly replaced: readonly WrittenVersion[];
  /** Whether this clone lacks what git needs to list the files of some. */
  readonly lacksObjects: boolean;
}

export async function readCommits(
  { git }: ObjectStore,
  { base, head }: Pin,
  changes: readonly TreeChange[],
): Promise<Commits> {
  const ids = await commitsBetween(git, base, head);
  const atHead = new Map(changes.map(({ after }) => [after?.rawPath, after?.id]));
  const replaced: WrittenVersion[][] = [];
  let lacksObjects = false;
  // What the last commit writes is at head.
  for (const batch of inBatches(ids.slice(0, -1), COMMITS_PER_BATCH)) {
    const written = await writtenVersions(git, batch).catch(onRefusal(undefined));
    if (written) replaced.push(written.filter(({ file }) => atHead.get(file.rawPath) !== file.id));
    else lacksObjects = true;
  }
  return { ids, replaced: replaced.flat(), lacksObjects };
}

export async function scanCommits(
  store: ObjectStore,
  pin: Pin,
  { ids, replaced, lacksObjects }: Commits,
): Promise<Pick<ChangeOutline, 'commitSecrets' | 'unscanned'>> {
  const [{ secrets, isWhole }, cut] = await Promise.all([
    scanVersions(store, pin.base, replaced),
    shallowCommits(store),
  ]);
  const causes = [
    (lacksObjects || !isWhole) &&
      `their files are missing from this clone, or too large. In a partial clone, run ${fetchCommand(pin)} to fetch them`,
    pin.base !== undefined &&
      ids.some((id) => cut.has(id)) &&
      'this clone is shallow. Run `git fetch --unshallow` to fetch them',
  ];
  return {
    commitSecrets: secrets,
    unscanned: causes.flatMap((cause) =>
      cause ? `Some commits were not scanned for secrets: ${cause}.` : [],
    ),
  };
}

/** Commands that read all of a change, and so make a partial clone fetch it. They change nothing else. */
export function fetchCommand({ base, head }: Pin): string {
  const to = head.slice(0, 12);
  if (base === undefined) return `\`git log --shortstat --cc ${to}\``;
  const from = base.slice(0, 12);
  return `\`git diff --shortstat ${from} ${to} && git log --shortstat --cc ${from}..${to}\``;
}
