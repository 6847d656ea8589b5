import type { Bus } from '@precedent/bus';
import {
  DescribeChange,
  ListMainline,
  PATIENTLY,
  ReadChangedFiles,
  type ChangeRef,
} from '@precedent/contracts';
import type { LaterChange } from './team.js';

/** Outside these, a change is a version bump or a sweep, and says little of how talkative a reviewer is. */
const ORDINARY = { files: 15, leastLines: 10, mostLines: 400 };
const MAX_COMMITS = 5000;

/** Up to `count` ordinary changes that people merged after a date. A larger count keeps those of a smaller one. */
export async function mergedInClone(
  bus: Bus,
  dir: string,
  after: string,
  count: number,
): Promise<LaterChange[]> {
  const commits = await bus.request(ListMainline, { from: { dir }, after, limit: MAX_COMMITS }, PATIENTLY);
  // Ids are hashes, so their order is a shuffle that every run repeats.
  const shuffled = commits.toSorted((a, b) => a.commit.localeCompare(b.commit));
  const changes: LaterChange[] = [];
  for (const { commit, change, isByBot } of shuffled) {
    if (changes.length === count) break;
    if (!isByBot && (await isOrdinary(bus, change)))
      changes.push({ id: commit.slice(0, 12), source: change, remarks: [] });
  }
  return changes;
}

/** Only the lines that a model would read count, so a lock file does not. */
export async function isOrdinary(bus: Bus, change: ChangeRef): Promise<boolean> {
  if (change.base === undefined) return false;
  const paths = (await bus.request(DescribeChange, { change }, PATIENTLY)).files.map(({ path }) => path);
  if (paths.length === 0 || paths.length > ORDINARY.files) return false;
  const { files } = await bus.request(ReadChangedFiles, { change, paths, blame: false }, PATIENTLY);
  const lines = files.reduce((sum, file) => sum + (file.excluded ? 0 : file.additions + file.deletions), 0);
  return lines >= ORDINARY.leastLines && lines <= ORDINARY.mostLines;
}
