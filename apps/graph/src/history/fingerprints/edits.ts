import type { ChangedFile, DiffLine, Hunk } from '@precedent/contracts';
import { mix, tokeniserFor, type Token } from './tokens.js';

/** Where a run of tokens stands. */
export interface Spot {
  readonly hunk: number;
  /** Its first changed line. Absent for a run that only spans the place of a change on the other side. */
  readonly line: number | undefined;
  /** Whether it lies in changed lines alone, and so goes with them when they move. */
  readonly inner: boolean;
}

/** The runs of tokens, by hash, that a change makes more and less frequent. */
export interface Delta {
  readonly gained: ReadonlyMap<number, Spot>;
  readonly lost: ReadonlyMap<number, Spot>;
}

/** What a change does to one file, once moves and layout are taken out. */
export interface Edit {
  readonly file: ChangedFile;
  /** Long runs, in which a name counts only by where else in the run it stands. */
  readonly shape: Delta;
  /** Short runs, as they are written. */
  readonly exact: Delta;
  /** For each hunk, in tokens. */
  readonly sizes: readonly { added: number; removed: number }[];
}

interface Placed extends Token {
  readonly changedLine: number | undefined;
}

interface Passage {
  readonly before: readonly Placed[];
  readonly after: readonly Placed[];
}

const SHAPE_RUN = 10;
const EXACT_RUN = 4;
const CONTEXT_LINES = 12;

/** Takes all the files of a change together, since code that goes from one to another is neither gained nor lost. */
export function editsOf(files: readonly ChangedFile[]): Edit[] {
  const passages = files.map(passagesOf);
  const shapes = deltasOf(passages, SHAPE_RUN, shapeOf);
  const exacts = deltasOf(passages, EXACT_RUN, (run) =>
    run.reduce((hash, token) => mix(hash, token.hash), 1),
  );
  const changed = (tokens: readonly Placed[]): number => tokens.filter((token) => token.changedLine).length;
  return files.flatMap((file, at) => {
    const [shape, exact] = [shapes[at], exacts[at]];
    const sizes = passages[at]?.map(({ before, after }) => ({
      added: changed(after),
      removed: changed(before),
    }));
    return shape && exact && sizes ? { file, shape, exact, sizes } : [];
  });
}

function shapeOf(run: readonly Token[]): number {
  return run.reduce(
    (hash, token) =>
      mix(hash, token.isName ? run.findIndex((other) => other.hash === token.hash) : token.hash),
    1,
  );
}

function passagesOf({ path, hunks, lines = [] }: ChangedFile): Passage[] {
  const tokenise = tokeniserFor(path);
  const place = (text: string, changedLine?: number): Placed[] =>
    tokenise(text).map(({ hash, isName }) => ({ hash, isName, changedLine }));
  const placeLine = (line: DiffLine): Placed[] =>
    place(
      line.text,
      line.kind === 'added' ? line.newLine : line.kind === 'removed' ? line.oldLine : undefined,
    );
  const startOf = (hunk: Hunk): number => hunk.newStart - Math.sign(hunk.newCount);
  const endOf = (hunk: Hunk): number => startOf(hunk) + hunk.newCount;

  return hunks.map((hunk, at) => {
    // Three lines of context hold more tokens or fewer as code is reformatted, so take more where the file is known.
    const [previous, next] = [hunks[at - 1], hunks[at + 1]];
    const from = Math.max(startOf(hunk) - CONTEXT_LINES, previous ? endOf(previous) : 0);
    const to = Math.min(endOf(hunk) + CONTEXT_LINES, next ? startOf(next) : Infinity);
    const above = lines
      .slice(from, startOf(hunk))
      .flatMap((text) => place(text))
      .slice(-SHAPE_RUN);
    const below = lines
      .slice(endOf(hunk), to)
      .flatMap((text) => place(text))
      .slice(0, SHAPE_RUN);
    const rows = hunk.lines.map((line) => ({ kind: line.kind, tokens: placeLine(line) }));
    const without = (kind: DiffLine['kind']): Placed[] =>
      above.concat(
        rows.flatMap((row) => (row.kind === kind ? [] : row.tokens)),
        below,
      );
    return { before: without('added'), after: without('removed') };
  });
}

function deltasOf(
  files: readonly (readonly Passage[])[],
  length: number,
  hashRun: (run: readonly Token[]) => number,
): Delta[] {
  const overall = new Map<number, number>();
  const counted = files.map((passages) => {
    const own = new Map<number, number>();
    const count = (side: keyof Passage, step: number): Map<number, Spot> => {
      const spots = new Map<number, Spot>();
      passages.forEach(({ [side]: tokens }, hunk) => {
        for (let at = 0; at + length <= tokens.length; at++) {
          const run = tokens.slice(at, at + length);
          const hash = hashRun(run);
          for (const counts of [own, overall]) counts.set(hash, (counts.get(hash) ?? 0) + step);
          if (spots.get(hash)?.line !== undefined) continue;
          const line = run.find((token) => token.changedLine)?.changedLine;
          spots.set(hash, { hunk, line, inner: run.every((token) => token.changedLine) });
        }
      });
      return spots;
    };
    return { own, after: count('after', 1), before: count('before', -1) };
  });
  return counted.map(({ own, after, before }) => {
    const net = (spots: Map<number, Spot>, sign: number): Map<number, Spot> =>
      new Map(
        [...spots].filter(([hash]) =>
          [own, overall].every((counts) => Math.sign(counts.get(hash) ?? 0) === sign),
        ),
      );
    return { gained: net(after, 1), lost: net(before, -1) };
  });
}
