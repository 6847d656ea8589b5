import { posix } from 'node:path';
import { pathMatcher } from '@precedent/config';
import type { FindingFacts, Rejection } from '@precedent/contracts';
import { stemsIn } from './gist.js';

/** Whether a finding lies where a rejection holds. What is `unsure` is left to a judge. */
export type Within = 'inside' | 'unsure' | 'outside';

type Placed = Pick<FindingFacts, 'path' | 'title' | 'symbol'>;
type Limit = (finding: Placed) => Within;

/** Sorts of code that a path gives away: how a reason names them, and the words of such a path. */
const AREAS: readonly (readonly [said: RegExp, path: RegExp])[] = [
  [
    /\b(tests?|specs?|fixtures?|mocks?)\b/i,
    /\b(tests?|specs?|testing|testdata|fixtures?|mocks?|e2e|conftest)\b/,
  ],
  [/\b(scripts?|tooling)\b/i, /\b(scripts?|bin|tools?|tooling|hack)\b/],
  [/\bmigrations?\b/i, /\b(migrations?|migrate|alembic)\b/],
  [/\b(examples|samples|demos?|(example|sample) code)\b/i, /\b(examples?|samples?|demos?)\b/],
  [/\b(benchmarks?)\b/i, /\bbench(es|marks?)?\b/],
  [/\bgenerated\b/i, /\b(generated|gen|pb2?)\b/],
  [/\bvendor(ed)?\b/i, /\b(vendor(ed)?|third party)\b/],
  [/\blegacy\b/i, /\blegacy\b/],
  [/\bcli\b/i, /\b(cli|cmd|commands?)\b/],
  [/\b(prototypes?|experiments?|notebooks?)\b/i, /\b(prototypes?|experiment(s|al)?|notebooks?|ipynb)\b/],
];

const NAMED_PATH = /(?<![\w:/.*-])([\w.*-]+\/[\w./*-]*|[\w*-]+(\.[\w*]+)+)/g;
const THIS_PLACE = /\bthis (?:\w+ )?(file|script|class|component|module|package|folder|directory)\b/i;
/** "Fine in X", "only for X": whatever X is, other code is not meant. */
const ALLOWED_WHERE =
  /(?:\b(?:fine|ok|okay|acceptable|allowed|harmless|expected|only)|^not) (?:in|inside|for|during|at|on|under|when|if) ([^,;.:]+)/i;
const NARROWED =
  /\b(?:in|for|on) (?:an? |the |our )?(private|internal|small|short|tiny|trivial|simple|admin|debug|dev|local|one-off|throwaway|deprecated|startup|background|read-only)\b/i;
const EXCEPTED = /\b(except|unless|outside|other than|apart from)\b/i;
const WHOLE = /^(us|now|(this|our|the) (team|repo|repository|project|codebase|code|app|service))\b/i;

/** Reads the limits that a rejection sets itself, such as "fine in tests" or "not for scripts/". */
export function confinesOf({ reason = '', path, text, verdict }: Rejection): Limit {
  const limits = verdict
    ? limitsIn(reason, verdict.finding.path)
    : path
      ? [givenPath(path)]
      : [...limitsIn(reason), ...limitsIn(text)];
  return (finding) => {
    const answers = limits.map((limit) => limit(finding));
    return answers.includes('outside') ? 'outside' : answers.includes('unsure') ? 'unsure' : 'inside';
  };
}

/** Whether a reason, given for a finding in that file, holds only for some code. */
export function hasConfines(reason: string, origin: string): boolean {
  return limitsIn(reason, origin).length > 0;
}

/** A single file may be just where the suggestion happened to be made. */
function givenPath(pattern: string): Limit {
  const matches = pathMatcher([pattern]);
  const isOneFile = posix.extname(pattern) !== '' && !pattern.includes('*');
  return ({ path }) => (matches(path) ? 'inside' : isOneFile ? 'unsure' : 'outside');
}

function limitsIn(said: string, origin?: string): Limit[] {
  if (EXCEPTED.test(said)) return [() => 'unsure'];
  const places = placesIn(said, origin);
  if (places.length > 0) return [({ path }) => (places.some((holds) => holds(path)) ? 'inside' : 'outside')];

  const condition = NARROWED.exec(said)?.[1] ?? ALLOWED_WHERE.exec(said)?.[1];
  if (condition === undefined || WHOLE.test(condition)) return [];
  const wanted = stemsIn(condition);
  return [
    ({ path, symbol = '', title }) =>
      wanted.isSubsetOf(stemsIn(`${path} ${symbol} ${title}`)) ? 'inside' : 'unsure',
  ];
}

/**
 * A reason may name a place for other ends, as in "src/http.ts retries for us". So a place confines only if
 * the rejected code is in it or, with no such code, if it follows "in" or "for".
 */
function placesIn(said: string, origin?: string): ((path: string) => boolean)[] {
  const where = origin === undefined ? (/\b(?:in|inside|under|for) ([^,;:]+)/i.exec(said)?.[1] ?? '') : said;
  const paths = (where.match(NAMED_PATH) ?? [])
    .filter((name) => origin !== undefined || /[/*]/.test(name))
    .map((name) => pathMatcher([name.replace(/\.+$/, '')]));
  const areas = AREAS.filter(([name]) => name.test(where.replace(NAMED_PATH, ' '))).map(
    ([, words]) =>
      (path: string) =>
        words.test(wordsOfPath(path)),
  );
  const named = [...paths, ...areas];
  if (origin === undefined || named.some((holds) => holds(origin))) return named;

  const noun = THIS_PLACE.exec(said)?.[1]?.toLowerCase();
  if (noun === undefined) return [];
  const isFolder = ['package', 'folder', 'directory'].includes(noun);
  return [(path) => (isFolder ? posix.dirname(path) === posix.dirname(origin) : path === origin)];
}

function wordsOfPath(path: string): string {
  return path
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[_-]/g, ' ')
    .toLowerCase();
}
