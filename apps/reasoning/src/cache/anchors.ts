import type { CachedFinding, Side } from '@precedent/contracts';
import { tokenLines, type PlacedEdit } from '@precedent/source';

export type Anchor = Extract<CachedFinding['place'], { first: unknown }>;

export interface Lines {
  readonly side: Side;
  readonly line: number;
  readonly endLine: number;
}

/** Names lines by the edit's tokens, which stay the same when it moves or is laid out anew. Undefined outside it. */
export function anchorIn(edit: PlacedEdit, { side, line, endLine }: Lines): Anchor | undefined {
  if (edit.isLayoutOnly || !edit.lines[side].has(line) || !edit.lines[side].has(endLine)) return undefined;
  const tokens = tokenLines(edit[side]);
  const first = tokens.findIndex((token) => token.line <= line && line <= token.endLine);
  const last = tokens.findLastIndex((token) => token.line <= endLine && endLine <= token.endLine);
  const [from, to] = [tokens[first], tokens[last]];
  return from && to && { first: [first, line - from.line], last: [last, endLine - to.line] };
}

export function linesAt(edit: PlacedEdit, side: Side, { first, last }: Anchor): Lines | undefined {
  const tokens = tokenLines(edit[side]);
  const [line, endLine] = [first, last].map(([at, offset]) => {
    const token = tokens[at];
    return token && Math.min(token.line + offset, token.endLine);
  });
  return line === undefined || endLine === undefined
    ? undefined
    : { side, line, endLine: Math.max(line, endLine) };
}
