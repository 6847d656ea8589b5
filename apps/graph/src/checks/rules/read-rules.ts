import { Category, messageOf } from '@precedent/contracts';
import { isMap, isScalar, LineCounter, parseAllDocuments, visit, type Document, type Scalar } from 'yaml';
import { z } from 'zod';
import { bracketsOfPattern } from '../matching/fragments.js';
import { LANGUAGES, languageNamed, languagesFor } from './languages.js';
import { mistake, type Rule } from './rule.js';

const MAX_RULES = 20;

/** The keys of a rule object, which people also save with nothing around it. */
const MATCHERS = 'pattern kind regex nthChild range inside has precedes follows all any not matches'.split(
  ' ',
);

const text = z.string('must be text').nullish();
const mapping = z.record(z.string(), z.unknown(), 'must be a mapping');
const glob = z.union([z.string().min(1), z.object({ glob: z.string().min(1) }).transform((one) => one.glob)]);
const globs = z.union([glob.transform((one) => [one]), z.array(glob)], 'must be a list of globs').nullish();

const RuleFile = z.strictObject({
  rule: z.record(z.string(), z.unknown(), 'must be given, with a matcher such as "pattern" under it'),
  language: text.refine((name) => !name || languageNamed(name), `must be one of ${LANGUAGES.join(', ')}`),
  constraints: mapping.nullish(),
  utils: mapping.nullish(),
  transform: mapping.nullish(),
  severity: z
    .enum(['error', 'warning', 'info', 'hint', 'off'], 'must be error, warning, info, hint or off')
    .nullish(),
  message: text,
  note: text,
  fix: z.unknown().optional(),
  files: globs,
  ignores: globs,
  metadata: mapping.nullish(),
  ...Object.fromEntries(
    ['id', 'url', 'labels', 'rewriters'].map((unused) => [unused, z.unknown().optional()]),
  ),
});

type LineAt = (offset: number | undefined) => number;

/** Reads ast-grep's YAML. A mistake is `invalid-input`, and names its line. ast-grep checks the matchers themselves. */
export function readRules(source: string): Rule[] {
  const lineCounter = new LineCounter();
  const documents = parseAllDocuments(source, { lineCounter, prettyErrors: false, merge: true });
  const lineAt: LineAt = (offset) => Math.max(lineCounter.linePos(offset ?? 0).line, 1);
  const rules = documents.flatMap((document) => ruleIn(document, lineAt) ?? []);
  if (rules.length === 0) throw mistake(1, 'there is no rule here that is switched on');
  if (rules.length > MAX_RULES) throw mistake(1, `a check holds at most ${MAX_RULES} rules`);
  return rules;
}

function ruleIn(document: Document.Parsed, lineAt: LineAt): Rule | undefined {
  const [error] = document.errors;
  if (error) throw mistake(lineAt(error.pos[0]), `${error.message}. Code that holds ": " needs quotes`);
  const { contents } = document;
  if (contents === null || (isScalar(contents) && contents.value === null)) return undefined;
  const lineOfKey = (key: unknown): number => {
    const pair = isMap(contents)
      ? contents.items.find((item) => isScalar(item.key) && item.key.value === key)
      : undefined;
    return lineAt((pair?.key ?? contents).range[0]);
  };

  const parsed = RuleFile.safeParse(withRuleKey(valueOf(document, lineOfKey(undefined))));
  if (!parsed.success) {
    // A misspelt key also leaves the right one missing, and the misspelling is the one to report.
    const { issues } = parsed.error;
    const unknown = issues.find((issue) => issue.code === 'unrecognized_keys')?.keys[0];
    const key = issues[0]?.path[0];
    if (unknown !== undefined) throw mistake(lineOfKey(unknown), `a rule file has no key "${unknown}"`);
    if (key === undefined) throw mistake(lineOfKey(key), 'expected a rule, such as "pattern: eval($$$)"');
    throw mistake(lineOfKey(key), `"${String(key)}" ${issues[0]?.message ?? 'is not valid'}`);
  }
  const { rule, constraints, utils, transform, severity, ...rest } = parsed.data;
  if (severity === 'off') return undefined;
  if (Object.keys(rule).length === 0) throw mistake(lineOfKey('rule'), '"rule" is empty');

  const scalars = scalarsOf(document, lineAt);
  const language = languageNamed(rest.language ?? '');
  const config = {
    rule,
    ...(constraints && { constraints }),
    ...(utils && { utils }),
    ...(transform && { transform }),
  };
  return {
    language,
    languages: languagesFor(language),
    config,
    severity: severity === 'error' ? 'major' : 'minor',
    category: Category.safeParse(rest.metadata?.category).data ?? 'maintainability',
    message: rest.message?.trim() ?? '',
    note: rest.note?.trim() ?? '',
    fix: typeof rest.fix === 'string' ? rest.fix.trim() : '',
    files: rest.files ?? undefined,
    ignores: rest.ignores ?? [],
    lineOf(complaint) {
      const blamed = scalars.find(({ value }) => isBlamed(String(value), complaint));
      return blamed ? lineAt(blamed.range?.[0]) : lineOfKey('rule');
    },
  };
}

function valueOf(document: Document, line: number): unknown {
  try {
    return JSON.parse(JSON.stringify(document.toJS()));
  } catch (error) {
    throw mistake(line, messageOf(error).split('\n')[0] ?? '');
  }
}

function withRuleKey(value: unknown): unknown {
  const file = mapping.safeParse(value).data;
  if (!file || 'rule' in file) return value;
  const { inside = [], outside = [] } = Object.groupBy(Object.entries(file), ([key]) =>
    MATCHERS.includes(key) ? 'inside' : 'outside',
  );
  return inside.length > 0 ? { ...Object.fromEntries(outside), rule: Object.fromEntries(inside) } : value;
}

/** Fails on a pattern whose brackets do not pair, which ast-grep would take, and never match. */
function scalarsOf(document: Document, lineAt: LineAt): Scalar[] {
  const scalars: Scalar[] = [];
  visit(document, {
    Scalar: (_, node) => void scalars.push(node),
    Pair(_, { key, value }) {
      if (!isScalar(key) || !isScalar(value) || key.value !== 'pattern') return;
      const { strays, closers } = bracketsOfPattern(String(value.value));
      if (closers) throw mistake(lineAt(value.range?.[0]), `the pattern lacks a closing "${closers}"`);
      if (strays[0]) throw mistake(lineAt(value.range?.[0]), `the pattern has a stray "${strays[0]}"`);
    },
  });
  return scalars;
}

/** ast-grep gives no line, but quotes what it cannot take. */
function isBlamed(value: string, complaint: string): boolean {
  const about = complaint.replace(
    /^`\w+` is not configured correctly.|, expected .*| in its `\w+`| used in `\w+`/g,
    '',
  );
  return [`\`${value}\``, `field ${value}.`, `    ${value}\n`].some((form) => about.includes(form));
}
