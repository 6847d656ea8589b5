import type { DiffLine, RecallQuery } from '@precedent/contracts';
import { diffText } from '@precedent/source';
import type { ReviewFile } from '../change/source-file.js';

/** Each query is embedded, so a large change asks less finely, and a huge one for its riskiest units alone. */
export const USUAL_QUERIES = 40;
const MAX_QUERIES = 120;
/** Recall weighs the end of a hunk most, as a review comment sits on its last line. */
const STEP_LINES = [4, 8, 16, 32, 64];
const CONTEXT_LINES = 12;
const QUERY_CHARS = 4000;

/** A query for every few changed lines of every unit, each ending on a changed line. */
export function queriesFor(files: readonly ReviewFile[]): RecallQuery[] {
  const units = files.flatMap((file) => file.units);
  const countAt = (step: number): number =>
    units.reduce((sum, { lines }) => sum + endsIn(lines, step).length, 0);
  const step = STEP_LINES.find((candidate) => countAt(candidate) <= USUAL_QUERIES) ?? Infinity;
  return units
    .flatMap(({ path, symbol, lines }) =>
      endsIn(lines, step).map((end) => {
        const hunk = diffText(lines.slice(Math.max(0, end - Math.max(step, CONTEXT_LINES)), end));
        return { path, symbol, hunk: hunk.slice(-QUERY_CHARS).toWellFormed() };
      }),
    )
    .slice(0, MAX_QUERIES)
    .map((query, at) => ({ id: String(at), ...query }));
}

/** Where each query ends: after the last changed line that says something, and every `step` lines before. */
function endsIn(lines: readonly DiffLine[], step: number): number[] {
  const ends: number[] = [];
  for (const [at, { kind, text }] of [...lines.entries()].reverse()) {
    const last = ends.at(-1);
    if (kind !== 'context' && /[\p{L}\p{N}]/u.test(text) && (last === undefined || last - at > step))
      ends.push(at + 1);
  }
  return ends.reverse();
}
