import type { SyntaxNode } from '@precedent/source/parser';
import type { Import } from '../facts.js';
import { qualify } from '../names.js';
import {
  dotted,
  fieldText,
  kindOf,
  lineOf,
  nameOf,
  referencesJoinedBy,
  type Statement,
  type Syntax,
} from './syntax.js';

const REQUIRE = /^(require|require_relative|load)[\s(]*(['"])([^'"#]+)\2[\s)]*$/;

export const ruby: Syntax = {
  comments: { kind: 'comment' },
  literals: ['string_content', 'heredoc_content'],
  reference: referencesJoinedBy('::'),
  isOpen: true,
  read: (root) => ({
    imports: root
      .findAll({
        rule: { kind: 'call', has: { field: 'method', regex: '^(require|require_relative|load)$' } },
      })
      .flatMap((node): Import | [] => {
        const [, verb, , path] = REQUIRE.exec(node.text()) ?? [];
        if (path === undefined) return [];
        const from = verb === 'require_relative' ? `./${path}` : path;
        return { from, name: '', as: '', role: 'loads', line: lineOf(node) };
      }),
    statements: root.namedChildren().flatMap((node) => statementsOf(node, '')),
  }),
};

function isDefinition(node: SyntaxNode): boolean {
  return ['class', 'module'].includes(kindOf(node));
}

function statementsOf(node: SyntaxNode, scope: string): Statement[] {
  if (!isDefinition(node)) {
    if (kindOf(node) === 'call' && REQUIRE.test(node.text())) return [];
    const left = node.field('left');
    return [{ node, scope, names: left && kindOf(left) === 'constant' ? [left.text()] : nameOf(node) }];
  }
  const name = dotted(fieldText(node, 'name') ?? '');
  const members = (node.field('body')?.namedChildren() ?? []).filter(
    (member) => kindOf(member) !== 'comment',
  );
  const nested = members.filter(isDefinition);
  if (nested.length === 0) return [{ node, names: [name], scope }];
  // A module that only wraps others is a namespace, which every file of a gem opens and none of them declares.
  const own = [node.field('superclass'), ...members.filter((member) => !isDefinition(member))];
  return [
    ...own.flatMap((member) => (member ? { node: member, names: [name], scope } : [])),
    ...nested.flatMap((member) => statementsOf(member, qualify(scope, name))),
  ];
}
