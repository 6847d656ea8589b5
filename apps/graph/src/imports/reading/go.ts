import type { SyntaxNode } from '@precedent/source/parser';
import type { Import } from '../facts.js';
import {
  anyOf,
  childrenOf,
  fieldText,
  kindOf,
  lineOf,
  nameOf,
  referencesJoinedBy,
  unquoted,
  type Statement,
  type Syntax,
} from './syntax.js';

/** Stands for a package's own name, which only its files can tell. */
export const PACKAGE_NAME = '<package>';

const RESERVED: ReadonlySet<string> = new Set(
  `_ any append bool break byte case chan const continue default defer else err error false for func go if int int64
  interface len make map nil range return select string struct switch true type var`.split(/\s+/),
);

export const go: Syntax = {
  comments: { kind: 'comment' },
  literals: ['interpreted_string_literal', 'raw_string_literal', 'rune_literal'],
  reference: referencesJoinedBy(String.raw`\.`),
  isOpen: true,
  read: (root) => {
    const [clause] = childrenOf(root, 'package_clause');
    const scope = clause?.namedChildren()[0]?.text();
    return {
      imports: childrenOf(root, 'import_declaration')
        .flatMap((node) => node.findAll({ rule: anyOf('import_spec') }))
        .map(importOf),
      statements: root
        .namedChildren()
        .flatMap(statementsOf)
        .map(({ node, names }) => ({
          node,
          scope,
          names: names.filter((name) => name !== '_' && name !== 'init'),
        })),
    };
  },
  shorten: (reference, imports) => {
    const [head = '', member] = reference.split('.', 2);
    if (RESERVED.has(head)) return [];
    const isPackage =
      member !== undefined && imports.some(({ from, as }) => as === head || from.includes(head));
    return [isPackage ? `${head}.${member}` : head];
  },
};

function importOf(spec: SyntaxNode): Import {
  const alias = fieldText(spec, 'name') ?? PACKAGE_NAME;
  return {
    from: unquoted(fieldText(spec, 'path') ?? ''),
    name: '',
    as: alias === '.' || alias === '_' ? '' : alias,
    role: alias === '_' ? 'loads' : 'binds',
    line: lineOf(spec),
  };
}

function statementsOf(node: SyntaxNode): Statement[] {
  const namesIn = (spec: SyntaxNode): string[] => childrenOf(spec, 'identifier').map((name) => name.text());
  switch (kindOf(node)) {
    case 'import_declaration':
      return [];
    case 'package_clause':
      return [{ node, names: [] }];
    // A call does not say whose method it is, so a method counts as part of its type.
    case 'method_declaration':
      return [
        {
          node,
          names: [
            node
              .field('receiver')
              ?.find({ rule: anyOf('type_identifier') })
              ?.text() ?? '_',
          ],
        },
      ];
    case 'type_declaration':
      return childrenOf(node, 'type_spec', 'type_alias').map((spec) => ({ node: spec, names: nameOf(spec) }));
    case 'var_declaration':
      return [node, ...childrenOf(node, 'var_spec_list')]
        .flatMap((list) => childrenOf(list, 'var_spec'))
        .map((spec) => ({ node: spec, names: namesIn(spec) }));
    // With `iota`, a constant's value depends on its place in the group.
    case 'const_declaration': {
      const specs = childrenOf(node, 'const_spec');
      return /\biota\b/.test(node.text())
        ? [{ node, names: specs.flatMap(namesIn) }]
        : specs.map((spec) => ({ node: spec, names: namesIn(spec) }));
    }
    default:
      return [{ node, names: nameOf(node) }];
  }
}
