import { pathCovers } from '@precedent/config';
import { citationOf, type Citation, type Rule, type Rulebook } from '@precedent/contracts';
import { hunkAt } from '@precedent/diff';
import { enclosing } from '@precedent/source';
import type { SourceFile } from '../change/source-file.js';
import type { Draft } from '../prompts/answers.js';
import type { MemoryLabels } from '../recall/precedents.js';
import type { Candidate } from './candidate.js';
import { codeAround } from './code-around.js';
import { codeHashOf, whereItStood } from './code-hash.js';
import { excerptOf } from './excerpt.js';
import { locateQuote, squeeze, type Location } from './locate-quote.js';
import { meetsQualityBar } from './quality-bar.js';
import { safeSuggestion } from './suggestion.js';

const QUOTE_CHARS = 8000;
/** Tuned with `eval learning`, for the most remarks made while merged changes stay quiet. */
const MAX_LET_PASS = 60;

export type Flaw =
  'unread-file' | 'quote-not-found' | 'below-the-bar' | 'no-precedent' | 'let-pass' | 'older-code';

/** Checks a draft against the code that was read and the memories that were supplied. */
export function groundDraft(
  draft: Draft,
  files: readonly SourceFile[],
  labels: MemoryLabels,
  { rules }: Rulebook,
): { candidate: Candidate } | { flaw: Flaw } {
  const file = fileNamed(draft.path, files);
  if (!file) return { flaw: 'unread-file' };
  const place = locateQuote(file.rows, draft);
  if (!place) return { flaw: 'quote-not-found' };
  if (!meetsQualityBar(draft)) return { flaw: 'below-the-bar' };

  const cited = [...new Set(draft.citations.flatMap((label) => labels.resolve(label) ?? []))].filter(
    ({ id }) => !rules.some((rule) => rule.id === id && !holdsIn(rule, file.path)),
  );
  if (draft.convention) {
    if (cited.length === 0) return { flaw: 'no-precedent' };
    if ((draft.letPass ?? 0) > MAX_LET_PASS) return { flaw: 'let-pass' };
    if (!hunkAt(file.hunks, place.side, place.line, place.line)) return { flaw: 'older-code' };
  }
  return { candidate: candidateAt(file, place, draft, cited.map(citationOf)) };
}

export function holdsIn({ appliesTo }: Rule, path: string): boolean {
  return appliesTo.length === 0 || appliesTo.some((pattern) => pathCovers(pattern, path));
}

/** Builds a finding from the model's words and the lines that it quoted. */
export function candidateAt(
  file: SourceFile,
  place: Location,
  words: Omit<Draft, 'path' | 'citations'>,
  citations: Citation[],
): Candidate {
  const { side, line, endLine } = place;
  const { severity, category, title, impact, fix, ambiguous, convention } = words;
  return {
    path: file.path,
    line,
    endLine,
    side,
    inDiff: hunkAt(file.hunks, side, line, endLine) !== undefined,
    severity,
    category,
    title,
    impact,
    fix,
    suggestion: safeSuggestion(words.suggestion, place),
    ambiguous,
    source: 'model',
    convention,
    citations,
    excerpt: excerptOf(file.rows, side, line, endLine),
    oldPath: file.oldPath,
    ...codeAt(file, place),
  };
}

export function fileNamed(path: string, files: readonly SourceFile[]): SourceFile | undefined {
  const unprefixed = path.replace(/^(\.?|a|b)\//, '');
  return (
    files.find((file) => file.path === path) ??
    files.find((file) => file.path === unprefixed) ??
    files.find((file) => file.oldPath === path)
  );
}

export function codeAt(
  file: SourceFile,
  place: Location,
): Pick<Candidate, 'quote' | 'anchor' | 'symbol' | 'codeHash' | 'around'> {
  const quoted = place.lines.map((row) => row.text);
  const definition = enclosing(
    file.definitions,
    place.side === 'new' ? place.line : whereItStood(file, place.line),
  );
  return {
    quote: quoted.join('\n').slice(0, QUOTE_CHARS).toWellFormed(),
    anchor: squeeze(quoted[0] ?? ''),
    symbol: definition?.symbol,
    around: codeAround(file, place, definition),
    codeHash: codeHashOf(file, place),
  };
}
