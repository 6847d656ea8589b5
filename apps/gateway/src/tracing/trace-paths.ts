import { coveredBy } from '@precedent/config';
import type { Fate } from '@precedent/contracts';
import { rawFields, readablePath } from '../git/raw-path.js';
import { onRefusal, type Git } from '../git/run-git.js';
import type { TreeEntry } from '../git/tree.js';

/** How many renames in a row are followed. */
const MAX_MOVES = 10;
/** A folder may be emptied over several commits. */
const MAX_COMMITS = 20;

/** A file that a commit deleted, or renamed `to` another. */
interface Removal {
  readonly path: string;
  readonly to?: string;
}

/** Where a place is now: null if it is gone, and undefined if that cannot be told. */
type Whereabouts = string | null | undefined;

/** What became of files, folders and patterns. A pattern shares the fate of the folder before its first wildcard. */
export async function tracePaths(
  git: Git,
  tip: string,
  tree: ReadonlyMap<string, TreeEntry>,
  paths: readonly string[],
): Promise<Fate[]> {
  const files = [...tree.keys()];

  const locate = async (place: string, moves: number): Promise<Whereabouts> => {
    // A place may also lie within a submodule or a link, which the tree lists as one entry.
    if (files.some((file) => isWithin(file, place) || isWithin(place, file))) return place;
    const removals = moves < MAX_MOVES ? await removalsUnder(git, tip, place) : [];
    const next = whereItWent(place, removals);
    return next ? locate(next, moves + 1) : next;
  };

  const fates: Fate[] = [];
  for (const name of paths) {
    const place = name.replace(/(^|\/)[^/]*[*?{].*$|\/+$/s, '');
    const isPresent = files.some(coveredBy(name));
    const now = isPresent ? place : await locate(place, 0).catch(onRefusal(undefined));
    if (now === null) fates.push({ name, fate: 'gone' });
    else if (now === place) fates.push({ name, fate: 'present' });
    else if (now) fates.push({ name, fate: 'moved', to: now + name.slice(place.length) });
  }
  return fates;
}

/** It moved if most of its files went to one place. If they were scattered, its code lives on in no one place. */
function whereItWent(place: string, removals: readonly Removal[]): Whereabouts {
  if (removals.length === 0) return undefined;
  if (removals.every(({ to }) => to === undefined)) return null;
  const byTarget = Map.groupBy(removals, ({ path, to }) => {
    const rest = path.slice(place.length);
    return to?.endsWith(rest) ? to.slice(0, to.length - rest.length) : undefined;
  });
  return [...byTarget].find(([, files]) => files.length > removals.length / 2)?.[0];
}

/** The last removal of each file that was at or under a place. */
async function removalsUnder(git: Git, tip: string, place: string): Promise<Removal[]> {
  if (!place) return [];
  const deleting = ['--first-parent', '--diff-filter=D', '--no-renames', '--no-patch', `-${MAX_COMMITS}`];
  const commits = (await git(['log', '--format=%H', ...deleting, tip, '--', place])).toString().split('\n');
  const removals = new Map<string, Removal>();
  for (const commit of commits.filter(Boolean).reverse()) {
    const options = ['-r', '-z', '--name-status', '--find-renames', '-l0', '--diff-filter=DR'];
    const output = await git(['diff-tree', ...options, `${commit}^`, commit], { lasting: true });
    const fields = rawFields(output).map(readablePath).values();
    for (const status of fields) {
      const path = fields.next().value ?? '';
      const to = status.startsWith('R') ? fields.next().value : undefined;
      if (!isWithin(path, place)) continue;
      // A file that was renamed within the folder had not left it yet.
      if (to !== undefined && isWithin(to, place)) removals.delete(path);
      else removals.set(path, { path, to });
    }
  }
  return [...removals.values()];
}

function isWithin(path: string, place: string): boolean {
  return `${path}/`.startsWith(`${place}/`);
}
