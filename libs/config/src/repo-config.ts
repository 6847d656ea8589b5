import {
  INLINE_CONVENTIONS,
  Depth,
  formatBytes,
  LIMITS,
  PrecedentError,
  Severity,
  type RepoConfig,
} from '@precedent/contracts';
import {
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  visit,
  type Document,
} from 'yaml';
import { z } from 'zod';

export const REPO_CONFIG_PATH = '.precedent.yml';

/** A key with nothing after it, as when its entries are commented out, counts as absent. */
const orDefault = <T>(schema: z.ZodType<T>, fallback: T): z.ZodType<T> =>
  schema.nullish().transform((value) => value ?? fallback);

const pattern = z.string('must be a path pattern').regex(/[^!./\s]/, 'must name a path');
const patterns = z.preprocess(
  (value) => (typeof value === 'string' ? [value] : value),
  z.array(pattern, 'must be a list of path patterns'),
);
const positive = z.number('must be a number').positive('must be above 0');

const DEFAULT_BUDGET = { tokens: 2_000_000, costUsd: 5, files: 300, lines: 20_000 };

const Budget = z.strictObject(
  {
    tokens: orDefault(positive, DEFAULT_BUDGET.tokens),
    costUsd: orDefault(positive, DEFAULT_BUDGET.costUsd),
    files: orDefault(positive, DEFAULT_BUDGET.files),
    lines: orDefault(positive, DEFAULT_BUDGET.lines),
  },
  'must hold tokens, costUsd, files or lines',
);

const Instruction = z.strictObject(
  { paths: orDefault(patterns, ['**']), text: z.string('must be the instruction, as text') },
  'must hold paths and text',
);

const ConfigFile = z.strictObject(
  {
    ignore: orDefault(patterns, []),
    instructions: orDefault(z.array(Instruction, 'must be a list of entries with paths and text'), []),
    documents: orDefault(patterns, []),
    minSeverity: orDefault(z.enum(Severity.options, 'must be blocker, major or minor'), 'minor'),
    inlineConventions: orDefault(
      z.int('must be a whole number').min(0, 'must be 0 or more'),
      INLINE_CONVENTIONS,
    ),
    depth: orDefault<Depth | undefined>(z.enum(Depth.options, 'must be fast or thorough'), undefined),
    budget: orDefault(Budget, DEFAULT_BUDGET),
  },
  'must hold ignore, instructions, documents, minSeverity, inlineConventions, depth or budget',
);

export const DEFAULT_REPO_CONFIG: RepoConfig = ConfigFile.parse({});

/** Reads `.precedent.yml`. A mistake is an `invalid-input` error that starts with the file and line. */
export function parseRepoConfig(text: string): RepoConfig {
  if (Buffer.byteLength(text) > LIMITS.configBytes) {
    throw new PrecedentError('too-large', `${REPO_CONFIG_PATH} is over ${formatBytes(LIMITS.configBytes)}.`);
  }
  const lineCounter = new LineCounter();
  const document = parseYaml(text, lineCounter);
  const mistake = (offset: number, message: string): PrecedentError =>
    new PrecedentError(
      'invalid-input',
      `${REPO_CONFIG_PATH}, line ${lineCounter.linePos(offset).line}: ${message}.`,
    );

  const syntax = syntaxMistake(document);
  if (syntax) throw mistake(syntax.offset, syntax.message);

  const result = ConfigFile.safeParse(document.toJS() ?? {});
  if (result.success) return result.data;
  const { issues } = result.error;
  // A misspelt key also leaves the right one missing, and the misspelling is the one to report.
  const unknown = issues.find((issue) => issue.code === 'unrecognized_keys');
  if (unknown) {
    const key = unknown.keys[0] ?? '';
    const message = `unknown key ${JSON.stringify(key)}; ${nameOf(unknown.path)} ${unknown.message}`;
    throw mistake(offsetOf(document, [...unknown.path, key]), message);
  }
  const path = issues[0]?.path ?? [];
  throw mistake(offsetOf(document, path), `${nameOf(path)} ${issues[0]?.message ?? 'is not valid'}`);
}

/** The `ignore` patterns that can still be made out in a file that has a mistake. */
export function readableIgnores(text: string): string[] {
  const listed = parseYaml(text).get('ignore', true);
  return (isSeq(listed) ? listed.items : [listed]).flatMap((item) => {
    // YAML reads an unquoted `*.snap` as an alias.
    if (isAlias(item)) return `*${item.source}`;
    return (isScalar(item) ? pattern.safeParse(item.value).data : undefined) ?? [];
  });
}

function parseYaml(text: string, lineCounter?: LineCounter): Document {
  // YAML ends a line at a lone CR, and this parser does not: one comment would swallow the whole file.
  return parseDocument(text.replace(/\r\n?/g, '\n'), { lineCounter, prettyErrors: false });
}

function syntaxMistake(document: Document): { offset: number; message: string } | undefined {
  // YAML reads an unquoted `*.snap` as an alias and `!keep.ts` as a tag.
  const advice = 'put a pattern that starts with * or ! in quotes';
  let found: { offset: number; message: string } | undefined;
  visit(document, {
    Alias(_, node) {
      found = { offset: node.range?.[0] ?? 0, message: advice };
      return visit.BREAK;
    },
    // Bytes that did not decode do no harm in a comment, but a pattern that holds them would match nothing.
    Scalar(_, node) {
      if (!String(node.value).includes('\uFFFD')) return undefined;
      found = { offset: node.range?.[0] ?? 0, message: 'not UTF-8; save the file as UTF-8' };
      return visit.BREAK;
    },
  });
  const tag = document.warnings.find((warning) => warning.code === 'TAG_RESOLVE_FAILED');
  const [error] = document.errors;
  if (found) return found;
  if (tag) return { offset: tag.pos[0], message: advice };
  return error && { offset: error.pos[0], message: error.message };
}

function nameOf(path: readonly PropertyKey[]): string {
  return path.filter((part) => typeof part === 'string').join('.') || 'the file';
}

/** Where the deepest part of the path that exists is written. */
function offsetOf(document: Document, path: readonly PropertyKey[]): number {
  if (path.length === 0) return document.contents?.range?.[0] ?? 0;
  const parent: unknown = document.getIn(path.slice(0, -1), true);
  const node: unknown = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === path.at(-1))?.key
    : document.getIn(path, true);
  return isNode(node) && node.range ? node.range[0] : offsetOf(document, path.slice(0, -1));
}
