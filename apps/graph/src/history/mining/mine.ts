import type { PastCommit } from '@precedent/contracts';
import type { Commits, Wanted } from '../commits.js';
import { editsOf, type Edit } from '../fingerprints/edits.js';
import { fixPrints } from '../fingerprints/fixed.js';
import { findReverted, revertedPrints } from '../fingerprints/reverted.js';
import { isFix, notability, revertClaim, subjectOf } from '../messages.js';
import type { Episode } from '../mined-history.store.js';
import { isSource, isTest, isHandWritten } from '../paths.js';

const MAX_FIX_FILES = 3;
const MAX_REVERT_FILES = 20;
/** A change that lands again mostly does so soon, or says so. */
const WATCHED_COMMITS = 20;
const SAYS_AGAIN = /\b(re-?(appl|land|add|introduc|enabl|do)\w*|again|(take|attempt|try) (2|two))\b/i;

type EditsByCommit = Map<string, Edit[]>;

/** Adds what these commits, oldest first, hold to `episodes`. Gives the ids of those that the clone lacks in part. */
export async function mine(
  source: Commits,
  commits: readonly PastCommit[],
  episodes: Episode[],
): Promise<Set<string>> {
  const unread = new Set(commits.filter(({ files }) => !files).map(({ id }) => id));
  const read = (wanted: readonly Wanted[]): Promise<EditsByCommit> => readEdits(source, wanted, unread);

  const fixes = commits.filter(({ message }) => isFix(message)).map((fix) => wantedOf(fix, isSource));
  const fixEdits = await read(fixes.filter(({ paths }) => paths.length <= MAX_FIX_FILES));
  const watched = new Map<PastCommit, Episode[]>();
  for (const commit of commits) {
    const suspects = watching(commit, episodes);
    if (suspects.length > 0) watched.set(commit, suspects);
    followRenames(commit, episodes);
    const episode =
      (await revertIn(source, commit, episodes, read)) ?? fixIn(commit, fixEdits.get(commit.id));
    if (episode && episode.prints.length > 0 && !unread.has(commit.id)) episodes.push(episode);
  }

  const laterEdits = await read([...watched.keys()].map(revertible));
  for (const [{ id }, suspects] of watched) {
    const edits = laterEdits.get(id) ?? [];
    for (const revert of suspects) if (findReverted(revert.prints, edits)) revert.endedBy ??= id;
  }
  return unread;
}

async function readEdits(
  source: Commits,
  wanted: readonly Wanted[],
  unread: Set<string>,
): Promise<EditsByCommit> {
  const edits = new Map<string, Edit[]>();
  for await (const { id, files, incomplete } of source.read(wanted.filter(({ paths }) => paths.length > 0))) {
    if (incomplete) unread.add(id);
    // The whole text has done its work, and hundreds of commits are held at once.
    edits.set(
      id,
      editsOf(files).map((edit) => ({ ...edit, file: { ...edit.file, lines: undefined } })),
    );
  }
  return edits;
}

function wantedOf({ id, files = [] }: PastCommit, counts: (path: string) => boolean): Wanted {
  return { id, paths: files.map(({ path }) => path).filter(counts) };
}

/** Tests count only where nothing else changed, since bringing back a test is no mistake. */
function revertible(commit: PastCommit): Wanted {
  const { id, paths } = wantedOf(commit, isHandWritten);
  const [source, others] = [paths.filter(isSource), paths.filter((path) => !isSource(path) && !isTest(path))];
  return {
    id,
    paths: ([source, others].find((some) => some.length > 0) ?? paths).slice(0, MAX_REVERT_FILES),
  };
}

function fixIn(
  { id, message, files = [] }: PastCommit,
  edits: readonly Edit[] | undefined,
): Episode | undefined {
  const hasTest = files.some(({ path }) => isTest(path));
  return (
    edits && {
      kind: 'fix',
      commit: id,
      prints: fixPrints(edits),
      notability: notability(message, hasTest),
      watch: 0,
    }
  );
}

async function revertIn(
  source: Commits,
  commit: PastCommit,
  episodes: readonly Episode[],
  read: (wanted: readonly Wanted[]) => Promise<EditsByCommit>,
): Promise<Episode | undefined> {
  const claim = revertClaim(commit.message);
  if (!claim) return undefined;
  const target = await source.find(commit.id, claim);
  const undone = episodes.find((episode) => episode.commit === target);
  if (undone) undone.endedBy ??= commit.id;
  if (undone ? undone.kind === 'revert' : claim.relands) return undefined;

  const wanted = revertible(commit);
  const edits = await read([wanted, ...(target ? [{ ...wanted, id: target }] : [])]);
  const original = edits.get(target ?? '') ?? [];
  const prints = revertedPrints(edits.get(commit.id) ?? [], original);
  // A message may mention a commit that has nothing to do with these files.
  const known = original.length > 0 ? target : undefined;
  return { kind: 'revert', commit: commit.id, target: known, prints, notability: 0, watch: WATCHED_COMMITS };
}

/** The reverts whose change this commit may land again. Counts down the `watch` of each. */
function watching({ id, message, files = [] }: PastCommit, episodes: readonly Episode[]): Episode[] {
  const saysSo = SAYS_AGAIN.test(subjectOf(message));
  const touched = new Set(files.map(({ path }) => path));
  return episodes.filter((episode) => {
    if (episode.kind !== 'revert' || episode.endedBy || episode.target === id) return false;
    if (episode.watch === 0 || !episode.prints.some(({ paths }) => paths.some((path) => touched.has(path))))
      return saysSo;
    episode.watch -= 1;
    return true;
  });
}

function followRenames({ files = [] }: PastCommit, episodes: readonly Episode[]): void {
  for (const { path, oldPath } of files) {
    if (oldPath === undefined) continue;
    for (const { paths } of episodes.flatMap(({ prints }) => prints)) {
      if (paths.includes(oldPath) && !paths.includes(path)) paths.push(path);
    }
  }
}
