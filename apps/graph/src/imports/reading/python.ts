import type { SyntaxNode } from '@precedent/source/parser';
import type { Import } from '../facts.js';
import {
  anyOf,
  dotted,
  fieldText,
  kindOf,
  lineOf,
  nameOf,
  referencesJoinedBy,
  type CodeOf,
  type Syntax,
} from './syntax.js';

const IMPORTS = ['import_statement', 'import_from_statement'];
const DEFINITIONS = ['function_definition', 'class_definition'];

export const python: Syntax = {
  comments: { any: [{ kind: 'comment' }, { kind: 'expression_statement', has: { kind: 'string' } }] },
  literals: ['string_content'],
  reference: referencesJoinedBy(String.raw`\.`),
  isOpen: false,
  indents: true,
  read: (root, codeOf) => ({
    imports: root.findAll({ rule: anyOf(...IMPORTS) }).flatMap((node) => importsOf(node, codeOf)),
    statements: root
      .namedChildren()
      .flatMap(statementsIn)
      .map((node) => ({ node, names: declaredBy(node) })),
  }),
};

/** A name that a module imports at its top level can be imported from that module in turn. */
function importsOf(node: SyntaxNode, codeOf: CodeOf): Import[] {
  const module = fieldText(node, 'module_name')?.replace(/\s+/g, '');
  const isLocal = node.ancestors().some((ancestor) => DEFINITIONS.includes(kindOf(ancestor)));
  const line = lineOf(node);
  const listed = codeOf(node).replace(/^.*?\bimport\b|[()\\]/gs, ' ');
  return listed.split(',').flatMap((item): Import | [] => {
    const [written = '', alias] = item.trim().split(/\s+as\s+/);
    const name = written === '*' ? '' : dotted(written);
    if (written === '') return [];
    const as = alias ?? name;
    return module === undefined
      ? { from: name, name: '', as, role: 'binds', line }
      : { from: module, name, as, role: isLocal ? 'binds' : 'both', line };
  });
}

/** Opens `if` and `try`, where imports and definitions hide. An `if`'s condition stands alone. */
function statementsIn(node: SyntaxNode): SyntaxNode[] {
  const kind = kindOf(node);
  if (kind === 'future_import_statement' || IMPORTS.includes(kind)) return [];
  const isBlock = /^((if|try)_statement|(elif|else|except|finally)_clause|block)$/.test(kind);
  return isBlock ? node.namedChildren().flatMap(statementsIn) : [node];
}

function declaredBy(node: SyntaxNode): string[] {
  const kind = kindOf(node);
  if (DEFINITIONS.includes(kind)) return nameOf(node);
  if (kind === 'decorated_definition') return nameOf(node.field('definition') ?? node);
  if (kind === 'type_alias_statement') return /^type\s+(\w+)/.exec(node.text())?.slice(1) ?? [];
  const names: string[] = [];
  let assignment = kind === 'expression_statement' ? node.child(0) : null;
  for (; assignment && kindOf(assignment).endsWith('assignment'); assignment = assignment.field('right')) {
    const left = fieldText(assignment, 'left') ?? '';
    if (!/[.[]/.test(left)) names.push(...(left.match(/[\p{L}\p{N}_]+/gu) ?? []));
  }
  return names;
}
