import { citationOf, type ChangedFile, type Detection, type Memory } from '@precedent/contracts';
import { isGarbled } from '@precedent/diff';
import { languageOf } from '@precedent/source';
import { fragment } from '../matching/fragments.js';
import type { Rule } from '../rules/rule.js';
import type { Hit, Search } from '../rules/search.js';
import { firstTouched, linesAtHead, passagesOf, textAtBase } from './touched.js';

/** A longer match, such as a whole function, is not this change's doing merely because a line of it was edited. */
const SHORT_LINES = 10;

/** A hit, at the lines that its finding shows. */
export interface Violation extends Hit {
  /** The first line of what was matched. */
  readonly code: string;
}

/** What these rules match on a file's changed lines. */
export async function violationsIn(
  file: ChangedFile,
  rules: readonly Rule[],
  search: Search,
): Promise<Violation[]> {
  const language = languageOf(file.path);
  const violations: Violation[] = [];
  if (!language || file.hunks.length === 0) return violations;
  for (const passage of passagesOf(file)) {
    const find = (some: readonly Rule[], text: string): Promise<Hit[]> =>
      search.find(some, file.path, passage.isWhole ? text : fragment(language, text));
    const lines = linesAtHead(passage);
    const hits = await find(rules, lines.map(({ text }) => text).join('\n'));
    const touched = hits.filter((hit) => firstTouched(lines, hit) !== undefined);
    const isLong = ({ line, endLine }: Hit): boolean => endLine - line >= SHORT_LINES;

    const doubted = touched.filter((hit) => isLong(hit) && !lines[hit.line - 1]?.isAdded);
    const atBase = await find([...new Set(doubted.map(({ rule }) => rule))], textAtBase(passage));
    for (const hit of touched) {
      const first = lines[hit.line - 1];
      if (isLong(hit) && atBase.some(({ rule, line }) => rule === hit.rule && line === first?.before))
        continue;
      const line = isLong(hit) ? (firstTouched(lines, hit) ?? hit.line) : hit.line;
      const endLine = isLong(hit) ? line : Math.min(hit.endLine, lines.length);
      violations.push({
        ...hit,
        code: first?.text ?? '',
        line: line + passage.offset,
        endLine: endLine + passage.offset,
      });
    }
  }
  return violations;
}

export function detectionOf(lesson: Memory, path: string, violation: Violation): Detection {
  const { rule, line, endLine, code, texts } = violation;
  // They quote the matched code, and code that did not decode must not be copied from them.
  const [message, note, replacement] = texts.map((each) => (isGarbled(each) ? '' : each));
  const { id, title, text, reason } = lesson;
  // A lesson of one sentence is its own title, which the finding shows already.
  const detail = text.replace(/\.$/, '') === title.replace(/\.$/, '') ? '' : text;
  const impact = sentences(message, reason) || 'This breaks what the team decided.';
  const fix =
    sentences(note, replacement && `Write \`${replacement}\`.`) ||
    detail ||
    'Follow the rule, or reject this finding if it does not apply here.';
  const { severity, category } = rule;
  const anchor = `${id} ${code.replace(/\s+/g, '')}`;
  return {
    path,
    side: 'new',
    line,
    endLine,
    severity,
    category,
    title,
    impact,
    fix,
    citations: [citationOf(lesson)],
    anchor,
  };
}

function sentences(...parts: (string | undefined)[]): string {
  return parts.filter(Boolean).join(' ');
}
