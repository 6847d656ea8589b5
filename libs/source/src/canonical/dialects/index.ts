import type { Language } from '../../language.js';
import { without, withoutTrailingComma, type Dialect } from '../dialect.js';
import type { Syntax } from '../syntax.js';
import { javascript } from './javascript.js';
import { python } from './python.js';

const GO_CONDITIONS = new Set(['if_statement', 'for_statement', 'expression_switch_statement']);
/** Go ends a statement at a line break after one of these, even where the grammar reads on. */
const GO_ENDS = /[\p{L}\p{N}_)\]}"'`]$/u;
const GO_GOES_ON = /^([{.,[=:|%/>]|else$|&&|!=)/;

/** Go reads these as one token, and the grammar as two where that one would be an error. */
const GO_JOINS = new Set(['--', '++', '<-']);

const go: Dialect = {
  kept(children, { kind }, parent) {
    if (kind === 'parenthesized_expression' && GO_CONDITIONS.has(parent?.kind ?? ''))
      return children.slice(1, -1);
    return kind === 'for_clause' ? children : withoutTrailingComma(without(children, ';', '\n'));
  },
  layout: (leaves) =>
    new Map(
      leaves.flatMap((leaf, at): [Syntax, string][] => {
        const previous = leaves[at - 1];
        if (previous?.start === leaf.start - 1 && GO_JOINS.has(previous.text + leaf.text))
          return [[leaf, 'joined']];
        const isCut = previous && leaf.line > previous.endLine && GO_ENDS.test(previous.text);
        return isCut && GO_GOES_ON.test(leaf.text) ? [[leaf, '\n']] : [];
      }),
    ),
};

/** Forgives a trailing comma in these kinds of node, and nothing else but whitespace. */
function commasIn(...kinds: readonly string[]): Dialect {
  return { kept: (children, { kind }) => (kinds.includes(kind) ? withoutTrailingComma(children) : children) };
}

/** Where a line break can end a statement and the grammar does not always see that, it counts, except in a list. */
const lineBreaks: Dialect['layout'] = (leaves) =>
  new Map(
    leaves.flatMap((leaf, at) => {
      const previous = leaves[at - 1];
      const isInList = /^[([{,]$/.test(previous?.kind ?? '') || /^[)\]}]$/.test(leaf.kind);
      return previous && leaf.line > previous.endLine && !isInList ? [[leaf, '\n'] as const] : [];
    }),
  );

export const DIALECTS: Record<Language, Dialect> = {
  typescript: javascript,
  tsx: javascript,
  javascript,
  python,
  go,
  java: commasIn('array_initializer'),
  ruby: { ...commasIn('argument_list', 'array', 'hash'), layout: lineBreaks },
  rust: commasIn(
    'arguments',
    'parameters',
    'array_expression',
    'field_initializer_list',
    'field_declaration_list',
    'enum_variant_list',
    'use_list',
  ),
  csharp: commasIn('initializer_expression', 'enum_member_declaration_list'),
  php: commasIn('arguments', 'formal_parameters', 'array_creation_expression'),
  kotlin: { ...commasIn('value_arguments', 'function_value_parameters'), layout: lineBreaks },
};
