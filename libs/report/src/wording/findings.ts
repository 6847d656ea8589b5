import { type Finding, Severity } from '@precedent/contracts';
import { printableName } from '../printable.js';

export const COMMIT_MESSAGE = 'commit message';
export const FEEDBACK_COMMAND = 'precedent feedback <id> accept|reject --reason "..."';

const MAX_EXCERPT_LINES = 30;

const RANKS = [...Severity.options, 'convention'] as const;
export type Rank = (typeof RANKS)[number];

export interface Rankable {
  readonly severity: Severity;
  readonly convention?: boolean;
}

/** What a finding is called: a fault goes by its severity. */
export function rankOf({ severity, convention }: Rankable): Rank {
  return convention ? 'convention' : severity;
}

/** Faults, the most severe first, and then conventions. Each rank keeps the review's own order. */
export function ranked<F extends Rankable>(findings: readonly F[]): F[] {
  return RANKS.flatMap((rank) => findings.filter((finding) => rankOf(finding) === rank));
}

/** `path:line`, as an editor opens it. */
export function placeOf({ path, line }: Pick<Finding, 'path' | 'line'>): string {
  if (path === '') return COMMIT_MESSAGE;
  return line > 0 ? `${printableName(path)}:${line}` : printableName(path);
}

/** The category, then whatever changes how the finding should be read. */
export function remarksOn({ category, path, side, inDiff, ambiguous }: Finding): string[] {
  const remarks: string[] = [category];
  if (side === 'old') remarks.push('numbered before the change');
  if (!inDiff && path !== '') remarks.push('outside the diff');
  if (ambiguous) remarks.push('ambiguous');
  return remarks;
}

export function linesOf({ line, endLine }: Finding): string {
  return endLine > line ? `lines ${line}-${endLine}` : `line ${line}`;
}

export interface Suggestion {
  /** Such as "Replace lines 3-4 with". */
  action: string;
  /** Absent when the lines are simply to go. */
  code?: string;
}

export function suggestionOf(finding: Finding): Suggestion | undefined {
  if (finding.suggestion === undefined) return undefined;
  if (finding.suggestion === '') return { action: `Delete ${linesOf(finding)}` };
  return { action: `Replace ${linesOf(finding)} with`, code: finding.suggestion.replace(/\r?\n$/, '') };
}

export interface ExcerptRow {
  /** Padded to one width for the whole excerpt. */
  number: string;
  sign: '+' | '-' | ' ';
  /** Whether the finding is about this line. */
  flagged: boolean;
  text: string;
}

export function excerptOf({ excerpt, side, line: first, endLine: last }: Finding): ExcerptRow[] {
  const digits = String(excerpt.at(-1)?.line).length;
  const sign = side === 'new' ? '+' : '-';
  const rows = excerpt.slice(0, MAX_EXCERPT_LINES).map(({ line, text, changed }): ExcerptRow => ({
    number: String(line).padStart(digits),
    sign: changed ? sign : ' ',
    flagged: line >= first && line <= last,
    text,
  }));
  const left = excerpt.length - rows.length;
  if (left > 0)
    rows.push({ number: ' '.repeat(digits), sign: ' ', flagged: false, text: `… and ${left} more` });
  return rows;
}
