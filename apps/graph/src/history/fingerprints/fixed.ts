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
import { tokeniserFor, type Token } from './tokens.js';

/** A larger fix is a rewrite, and its lines are ordinary code. */
const MAX_TOKENS = 250;
const LIKENESS = 0.8;
const SHARE_OF_WHOLE = 0.3;
/** How much a hunk shrinks when the fix's lines are all that goes, by their size. More is a feature going. */
const SHRINKS = { least: 0.7, most: 2 };

const IMPORT = /^\s*(import\b|from \S+ import\b|use \S+;|using \S+;|(\w+ )?"[\w./-]+"$|$)/;

/** A fingerprint for each hunk in which a fix added code. */
export function fixPrints(edits: readonly Edit[]): Fingerprint[] {
  const prints = edits.flatMap(({ file, shape, exact, sizes }) =>
    sizes.flatMap((size, hunk): Fingerprint | [] => {
      const added = file.hunks[hunk]?.lines.filter(({ kind }) => kind === 'added') ?? [];
      const within = (spots: Delta['gained']): [number, Spot][] =>
        [...spots].filter(([, spot]) => spot.hunk === hunk);
      const runs = ({ gained, lost }: Delta): Runs => runsOf(within(gained), within(lost));
      if (
        size.added === 0 ||
        within(exact.gained).length === 0 ||
        added.every(({ text }) => IMPORT.test(text))
      )
        return [];
      return { paths: [file.path], ...size, shape: runs(shape), exact: runs(exact) };
    }),
  );
  return prints.reduce((sum, { added }) => sum + added, 0) > MAX_TOKENS ? [] : prints;
}

/** Where a change takes a fix's lines out, with nothing like them in their place or with what stood there before. */
export function findUnfixed(
  prints: readonly Fingerprint[],
  edits: readonly Edit[],
): FingerprintMatch | undefined {
  const seen = prints.flatMap((print) =>
    edits
      .filter((edit) => edit.file.change !== 'deleted' && isSameFile(print, edit))
      .flatMap((edit) => {
        const match = findPart(print, edit);
        return match ? { print, match } : [];
      }),
  );
  const [largest] = seen.toSorted((a, b) => b.print.added - a.print.added);
  const isMuch = weightOf(seen.map(({ print }) => print)) >= SHARE_OF_WHOLE * weightOf(prints);
  return isMuch ? largest?.match : undefined;
}

function findPart(print: Fingerprint, edit: Edit): FingerprintMatch | undefined {
  const inner = unpack(print.exact.inner);
  // A few tokens that were only inserted look the same when they move as when they go.
  const own = inner.length > 0 || print.removed === 0 ? inner : unpack(print.exact.edge);
  const lost = found(own, edit.exact.lost);
  const [first] = lost;
  if (!first || lost.length < LIKENESS * own.length) return undefined;

  // The same shape somewhere else in the change is the same code, moved and renamed.
  const shapes = unpack(print.shape.inner);
  const wasRenamed = found(shapes, edit.shape.lost).length < shapes.length / 2;
  const gone = unpack(print.exact.gone);
  const restores = gone.length > 0 && found(gone, edit.exact.gained).length >= LIKENESS * gone.length;
  const { added = 0, removed = 0 } = edit.sizes[first.hunk] ?? {};
  const shrinks = (removed - added) / print.added;
  const deletes = shrinks <= SHRINKS.most && (shrinks >= SHRINKS.least || isCutOut(print, edit, lost));
  const isUndone =
    print.removed > 0 ? restores || (deletes && !wasRenamed) : (restores || deletes) && !wasRenamed;
  return isUndone ? matchOf(edit, 'old', lost) : undefined;
}

/** Whether the fix's lines alone go, and what takes their place, if anything, shares no name with them. */
function isCutOut(print: Fingerprint, { file }: Edit, lost: readonly Spot[]): boolean {
  const spot = lost.find(({ line }) => line !== undefined);
  if (!spot || print.removed > 0) return false;
  const lines = file.hunks[spot.hunk]?.lines ?? [];
  const at = lines.findIndex((line) => line.kind === 'removed' && line.oldLine === spot.line);
  const start = lines.findLastIndex(({ kind }, each) => each < at && kind === 'context') + 1;
  const end = lines.findIndex(({ kind }, each) => each > at && kind === 'context');
  const block = lines.slice(start, end < 0 ? undefined : end);
  const tokenise = tokeniserFor(file.path);
  const tokensOf = (kind: 'added' | 'removed'): Token[] =>
    block.flatMap((line) => (line.kind === kind ? tokenise(line.text) : []));
  const [removed, added] = [tokensOf('removed'), tokensOf('added')];
  const share = removed.length / print.added;
  const names = new Set(removed.flatMap(({ isName, hash }) => (isName ? hash : [])));
  const isUnrelated = added.length === 0 || (names.size > 0 && !added.some(({ hash }) => names.has(hash)));
  return isUnrelated && share >= SHRINKS.least && share <= SHRINKS.most;
}
