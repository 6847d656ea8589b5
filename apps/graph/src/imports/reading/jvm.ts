import type { SyntaxNode } from '@precedent/source/parser';
import type { Import } from '../facts.js';
import { headOf, MAX_SEGMENTS } from '../names.js';
import {
  anyOf,
  childrenOf,
  dotted,
  kindOf,
  lastOf,
  lineOf,
  nameOf,
  referencesJoinedBy,
  type CodeOf,
  type Reading,
  type Syntax,
} from './syntax.js';

export const java: Syntax = {
  comments: anyOf('line_comment', 'block_comment'),
  literals: ['string_literal', 'character_literal'],
  reference: referencesJoinedBy(String.raw`\.`),
  isOpen: true,
  read: (root, codeOf) => read(root, codeOf, childrenOf(root, 'import_declaration'), nameOf),
};

export const kotlin: Syntax = {
  comments: anyOf('line_comment', 'multiline_comment'),
  literals: ['string_content', 'character_literal'],
  // A word after a dot counts too, since it may be an extension.
  reference: /[\p{L}_][\p{L}\p{N}_]*(?:\.[\p{L}_][\p{L}\p{N}_]*)*/gu,
  isOpen: true,
  read: (root, codeOf) => read(root, codeOf, root.findAll({ rule: anyOf('import_header') }), kotlinNames),
  shorten: (reference) => {
    const segments = reference.split('.', MAX_SEGMENTS);
    const members = segments.slice(1).filter((segment) => /^[a-z]/.test(segment));
    return [/(^|\.)[A-Z]/.test(reference) ? segments.join('.') : headOf(reference), ...members];
  },
};

function read(
  root: SyntaxNode,
  codeOf: CodeOf,
  imports: readonly SyntaxNode[],
  namesOf: (node: SyntaxNode) => string[],
): Reading {
  const [header] = childrenOf(root, 'package_declaration', 'package_header');
  const scope = dotted(/\bpackage\s+([^;\s]+)/.exec(header ? codeOf(header) : '')?.[1] ?? '');
  return {
    imports: imports.map((node): Import => {
      const [, path = '', alias] =
        /^import\s+(?:static\s+)?([^;\s]+)(?:\s+as\s+(\w+))?/.exec(codeOf(node)) ?? [];
      const from = dotted(path).replace(/\.\*$/, '');
      return {
        from,
        name: '',
        as: path.endsWith('*') ? '' : (alias ?? lastOf(from)),
        role: 'binds',
        line: lineOf(node),
      };
    }),
    statements: root
      .namedChildren()
      .filter((node) => !/^(package|import)_/.test(kindOf(node)))
      .map((node) => ({ node, names: namesOf(node), scope })),
  };
}

function kotlinNames(node: SyntaxNode): string[] {
  if (!/_declaration$|^type_alias$/.test(kindOf(node))) return [];
  const [holder = node] = childrenOf(node, 'variable_declaration');
  return childrenOf(holder, 'type_identifier', 'simple_identifier')
    .slice(0, 1)
    .map((name) => dotted(name.text()));
}
