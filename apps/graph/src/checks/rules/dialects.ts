import type { Language } from '@precedent/source';
import { parse, type SyntaxNode } from '@precedent/source/parser';
import type { Query } from '../matching/protocol.js';
import type { Rule } from './rule.js';

interface Dialect {
  readonly context: (pattern: string) => string;
  /** The pattern as code of the language, with its metavariables spelt as names. */
  readonly asCode: (pattern: string) => string;
  readonly needsContext: (kind: string) => boolean;
}

/** Alone, Go reads `fmt.Println($A)` as a type conversion, and PHP reads anything as HTML. Neither would ever match. */
const DIALECTS: Partial<Record<Language, Dialect>> = {
  go: {
    context: (pattern) => `func _() { ${pattern} }`,
    asCode: (pattern) => pattern.replace(/\$+/g, 'x'),
    needsContext: (kind) => kind === 'call_expression',
  },
  php: {
    context: (pattern) => `<?php ${pattern}${/[;}]$/.test(pattern) ? '' : ';'}`,
    asCode: (pattern) => pattern.replaceAll('$$$', '$x'),
    needsContext: () => true,
  },
};

/** A rule as it is run on one language. */
export async function queryFor({ config, message, note, fix }: Rule, language: Language): Promise<Query> {
  const templates = [message, note, fix];
  const dialect = DIALECTS[language];
  if (!dialect) return { config, templates };

  const adapt = async (value: unknown, key: string): Promise<unknown> => {
    if (key === 'pattern' && typeof value === 'string') return inContext(value.trim(), language, dialect);
    if (Array.isArray(value)) return Promise.all(value.map((item: unknown) => adapt(item, '')));
    return typeof value === 'object' && value !== null ? adaptAll(value) : value;
  };
  const adaptAll = async (object: object): Promise<object> => {
    const entries: [string, unknown][] = [];
    for (const [key, value] of Object.entries(object)) entries.push([key, await adapt(value, key)]);
    return Object.fromEntries(entries);
  };
  const { rule, ...rest } = config;
  return { config: { ...(await adaptAll(rest)), rule: await adaptAll(rule) }, templates };
}

async function inContext(pattern: string, language: Language, dialect: Dialect): Promise<unknown> {
  const code = dialect.asCode(pattern);
  const node = innermost(await parse(language, dialect.context(code)), code);
  const selector = String(node?.kind());
  return node && dialect.needsContext(selector) ? { context: dialect.context(pattern), selector } : pattern;
}

function innermost(node: SyntaxNode, code: string): SyntaxNode | undefined {
  const child = node.namedChildren().findLast((each) => each.text().includes(code));
  return (child && innermost(child, code)) ?? (node.text() === code ? node : undefined);
}
