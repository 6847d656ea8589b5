import type { Delta, Edit, Spot } from './edits.js';
import {
  found,
  isSameFile,
  runsOf,
  matchOf,
  unpack,
  weightOf,
  type Fingerprint,
  type Runs,
  type FingerprintMatch,
} from './fingerprint.js';

/** The share of a fingerprint's runs that a change must have. */
const LIKENESS = 0.7;
/** How many runs tell an edit from ordinary code: in its own file, and in any. */
const ENOUGH_IN_PLACE = 3;
const ENOUGH_ELSEWHERE = 8;
/** A part this large counts by itself. Smaller ones must make up a share of the whole. */
const LARGE_PART = 30;
const SHARE_OF_WHOLE = 0.4;

/**
 * The fingerprint of what a revert took out: its own edits, backwards. A revert may do other things besides,
 * so where the reverted commit is known, only the files in which it undoes that commit count.
 */
export function revertedPrints(revert: readonly Edit[], original: readonly Edit[]): Fingerprint[] {
  const undoes = ({ exact }: Edit): boolean =>
    original.some(
      (edit) =>
        found([...exact.lost.keys()], edit.exact.gained).length > 0 ||
        found([...exact.gained.keys()], edit.exact.lost).length > 0,
    );
  const prints = (revert.some(undoes) ? revert.filter(undoes) : revert)
    .filter(({ exact }) => exact.lost.size + exact.gained.size > 0)
    .map(({ file, shape, exact, sizes }) => ({
      paths: [file.path],
      added: sizes.reduce((sum, { removed }) => sum + removed, 0),
      removed: sizes.reduce((sum, { added }) => sum + added, 0),
      shape: runsOf(shape.lost, shape.gained),
      exact: runsOf(exact.lost, exact.gained),
    }));
  return prints.sort((a, b) => weightOf([b]) - weightOf([a]));
}

/** Where a change makes a reverted edit again, if it does. */
export function findReverted(
  prints: readonly Fingerprint[],
  edits: readonly Edit[],
): FingerprintMatch | undefined {
  const seen = prints.flatMap((print) => {
    const match = findPart(print, edits);
    return match ? { print, match } : [];
  });
  const parts = seen.map(({ print }) => print);
  const isMuch =
    weightOf(parts) >= SHARE_OF_WHOLE * weightOf(prints) ||
    parts.some(({ shape }) => unpack(shape.inner).length >= LARGE_PART);
  return isMuch ? seen[0]?.match : undefined;
}

function findPart(print: Fingerprint, edits: readonly Edit[]): FingerprintMatch | undefined {
  // A file that is moved and much changed shows as one deleted and one added.
  const left = edits.find((edit) => edit.file.change === 'deleted' && isSameFile(print, edit));
  for (const kind of ['shape', 'exact'] as const) {
    const { inner, edge, gone } = unpacked(print[kind]);
    const made = [...inner, ...edge];
    for (const edit of edits) {
      const origin = (edit.file.change === 'added' ? left : undefined) ?? edit;
      const enough = isSameFile(print, origin) ? ENOUGH_IN_PLACE : ENOUGH_ELSEWHERE;
      const delta = { gained: edit[kind].gained, lost: origin[kind].lost };
      // Code that has moved has other neighbours, so its own lines are tried alone too.
      const shared = alike(delta, made, gone, enough) ?? alike(delta, inner, [], ENOUGH_ELSEWHERE);
      const match = shared && (matchOf(edit, 'new', shared.gained) ?? matchOf(origin, 'old', shared.lost));
      if (match) return match;
    }
  }
  return undefined;
}

function unpacked({ inner, edge, gone }: Runs): Record<keyof Runs, number[]> {
  return { inner: unpack(inner), edge: unpack(edge), gone: unpack(gone) };
}

function alike(
  delta: Delta,
  made: number[],
  gone: number[],
  enough: number,
): Record<keyof Delta, Spot[]> | undefined {
  const total = made.length + gone.length;
  if (total < enough || delta.gained.size + delta.lost.size < LIKENESS * total) return undefined;
  const [gained, lost] = [found(made, delta.gained), found(gone, delta.lost)];
  // Removing the same old code is not enough: what takes its place must be the same too.
  const isAlike = gained.length + lost.length >= LIKENESS * total && gained.length >= made.length / 2;
  return isAlike ? { gained, lost } : undefined;
}
