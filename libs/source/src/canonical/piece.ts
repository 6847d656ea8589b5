import type { Gist } from './gist.js';
import type { Purpose } from './roles.js';

/**
 * A statement or definition at the top of a file, or a member of one, with the comments on it. A class is a piece
 * for its header and one for each member.
 */
export interface Piece extends Gist, Purpose {
  /** Where its tokens' lines are counted from. */
  readonly line: number;
  readonly parent: Piece | undefined;
}

/** One version of a file, as pieces in their order. */
export interface Document {
  readonly pieces: readonly Piece[];
  /** False when the text was taken exactly as it stands. */
  readonly isParsed: boolean;
  /** A whole file that was not parsed. Of a patch, nobody has seen the rest. */
  readonly isOpaque?: boolean;
}

/** The first and last line of each token of these pieces. Equivalent code has the same tokens in the same order. */
export function tokenLines(pieces: readonly Piece[]): { line: number; endLine: number }[] {
  return pieces.flatMap(({ line, starts, ends }) =>
    starts.map((start, at) => ({ line: line + start, endLine: line + (ends[at] ?? start) })),
  );
}

export function linesOf(pieces: readonly Piece[]): Set<number> {
  const lines = new Set<number>();
  for (const { line, starts, ends } of pieces) {
    starts.forEach((start, at) => {
      for (let offset = start; offset <= (ends[at] ?? start); offset++) lines.add(line + offset);
    });
  }
  return lines;
}

/** The pieces around it, from the nearest. */
export function ancestorsOf({ parent }: Piece): Piece[] {
  return parent ? [parent, ...ancestorsOf(parent)] : [];
}

/** Stays the same when a piece is edited. Empty for one that has no name. */
export function nameOf(piece: Piece): string {
  const own = ({ title, declares }: Piece): string => title ?? declares.join(',');
  return own(piece) && [piece, ...ancestorsOf(piece)].map(own).reverse().join('.');
}
