import { posix } from 'node:path';
import { quotesIgnored } from '@precedent/config';
import {
  COMMITTED_MEMORY_PATH,
  digest,
  FILE_RULE_PREFIX,
  isForFinder,
  repeatsRuleFile,
  type FileRule,
  type ImportRow,
  type Row,
} from '@precedent/contracts';
import { fileRule, type Origin } from './file-rule.js';
import { reachWithin } from './reach.js';

const TITLE = /^.{1,100}(?=\s|$)|^.{1,100}/mu;

/** The lessons of a committed memory as rules, those with the most evidence first. A rejection is never a rule. */
export function committedLessons(
  origin: Origin,
  rows: readonly Row<ImportRow>[],
  isIgnored: (path: string) => boolean,
): FileRule[] {
  // Of several rows with one id, the last counts.
  const latest = new Map(rows.map((row, at) => [row.value.id ?? at, row]));
  const lessons = [...latest.values()].flatMap(({ place, value: row }) => {
    if (row.kind !== 'rule' && row.kind !== 'decision' && row.kind !== 'bug' && row.kind !== 'incident')
      return [];
    const { kind, text, reason, path, pr } = row;
    const evidence = 'format' in row ? row.evidence : [];
    if ('format' in row && (row.status !== 'active' || (repeatsRuleFile(row) && !row.affirmedAt))) return [];
    if (
      !isForFinder({ kind, evidence }) ||
      quotesIgnored({ kind, path, code: 'format' in row ? row.code : row.hunk }, isIgnored)
    )
      return [];

    const line = Number(/^line (\d+)$/.exec(place)?.[1] ?? 1);
    const title = row.title ?? TITLE.exec(text.trim())?.[0] ?? '';
    const wording = { document: COMMITTED_MEMORY_PATH, line, title, text: text.trim() };
    // A single file is where the lesson came up, and need not be all that it is about.
    const isConfined =
      path !== undefined && (/[*?{]/.test(path) || !posix.extname(path.replace(/\/$/, '/_')));
    const rule = fileRule(origin, wording, reachWithin('', isConfined ? [path] : [], 'memory'));
    const id = 'format' in row ? row.id : FILE_RULE_PREFIX + digest([COMMITTED_MEMORY_PATH, text, path], 16);
    const sourceId = 'format' in row ? row.sourceId : row.id;
    return { rule: { ...rule, id, sourceId, kind, reason, path, pr, url: row.url }, weight: evidence.length };
  });
  return lessons.sort((a, b) => b.weight - a.weight).map(({ rule }) => rule);
}
