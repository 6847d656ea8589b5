import type { DiffLine } from '@precedent/contracts';
import type { Definition } from '../outline/definition.js';
import { type Span, stretches } from './layout.js';
import { type Head, ownersOf } from './owners.js';

/** Past this many lines, removed ones included, a definition would bury the change that it is shown for. */
export const MAX_LINES = { function: 400, class: 200 } as const;

/** Rows that are read together. Definitions that share a line, neither inside the other, leave it unnamed. */
export interface Claim extends Span {
  definition: Definition | undefined;
}

/** The rows of each changed definition that is short enough to show whole: in order, and never overlapping. */
export function claimRows(rows: readonly DiffLine[], head: Head): Claim[] {
  const claims = [...changedDefinitions(rows, head)]
    .filter(([{ kind }, { start, end }]) => end - start <= MAX_LINES[kind])
    .map(([definition, span]) => ({ ...span, definition }))
    .sort((one, other) => one.start - other.start || other.end - one.end);
  return withBlankLines(joinOverlapping(claims), rows);
}

function changedDefinitions(rows: readonly DiffLine[], head: Head): Map<Definition, Span> {
  const headRows = rows.flatMap((row, index) => (row.kind === 'removed' ? [] : [index]));
  const spans = new Map<Definition, Span>();

  for (const run of stretches({ start: 0, end: rows.length }, (row) => rows[row]?.kind !== 'context')) {
    const before = rows[run.start - 1];
    const after = before?.kind === 'context' ? before.newLine : 0;
    for (const [offset, owner] of ownersOf(rows.slice(run.start, run.end), after, head).entries()) {
      if (!owner) continue;
      const row = run.start + offset;
      const { start, end } = spans.get(owner) ?? {
        start: headRows[owner.startLine - 1] ?? row,
        end: (headRows[owner.endLine - 1] ?? row) + 1,
      };
      spans.set(owner, { start: Math.min(start, row), end: Math.max(end, row + 1) });
    }
  }
  return spans;
}

function joinOverlapping(claims: readonly Claim[]): Claim[] {
  const joined: Claim[] = [];
  for (const claim of claims) {
    const last = joined.at(-1);
    if (last && claim.start < last.end) {
      last.end = Math.max(last.end, claim.end);
      last.definition = outerOf(last.definition, claim.definition);
    } else {
      joined.push({ ...claim });
    }
  }
  return joined;
}

function outerOf(one: Definition | undefined, other: Definition | undefined): Definition | undefined {
  if (!one || !other) return undefined;
  const startLine = Math.min(one.startLine, other.startLine);
  const endLine = Math.max(one.endLine, other.endLine);
  return [one, other].find((outer) => outer.startLine === startLine && outer.endLine === endLine);
}

/** The blank lines that come and go with a definition are no unit of their own. */
function withBlankLines(claims: Claim[], rows: readonly DiffLine[]): Claim[] {
  const isChangedBlank = (row: DiffLine | undefined): boolean =>
    row?.kind !== 'context' && row?.text.trim() === '';
  for (const [index, claim] of claims.entries()) {
    const floor = claims[index - 1]?.end ?? 0;
    const ceiling = claims[index + 1]?.start ?? rows.length;
    while (claim.start > floor && isChangedBlank(rows[claim.start - 1])) claim.start--;
    while (claim.end < ceiling && isChangedBlank(rows[claim.end])) claim.end++;
  }
  return claims;
}
