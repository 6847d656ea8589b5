import type { SyntaxNode } from '@precedent/source/parser';
import type { Import } from '../facts.js';
import {
  anyOf,
  childrenOf,
  dotted,
  fieldText,
  kindOf,
  lastOf,
  lineOf,
  nameOf,
  useTree,
  type CodeOf,
  type Statement,
  type Syntax,
} from './syntax.js';

const INCLUDES = ['require', 'require_once', 'include', 'include_once'].map((word) => `${word}_expression`);
const INCLUDED = /^\w+[\s(]*(?:(__DIR__|dirname\(__FILE__\))\s*\.\s*)?(['"])([^'"$]+)\2[\s)]*$/;

export const php: Syntax = {
  comments: { kind: 'comment' },
  literals: ['string_content', 'nowdoc_body', 'text'],
  // Neither a variable nor a member.
  reference: /(?<![\w$]|->|::)[A-Za-z_]\w*(?:\\[A-Za-z_]\w*)*/g,
  isOpen: true,
  read: (root, codeOf) => ({
    imports: root
      .findAll({ rule: anyOf('namespace_use_declaration', ...INCLUDES) })
      .flatMap((node) => importsOf(node, codeOf)),
    statements: statementsIn(root, ''),
  }),
};

function importsOf(node: SyntaxNode, codeOf: CodeOf): Import[] {
  const base = { name: '', line: lineOf(node) };
  if (INCLUDES.includes(kindOf(node))) {
    const [, beside, , path] = INCLUDED.exec(codeOf(node)) ?? [];
    return path === undefined ? [] : [{ ...base, from: beside ? `.${path}` : path, as: '', role: 'loads' }];
  }
  return useTree(codeOf(node).replace(/^use\b|\b(function|const)\s|;$/gi, '')).map(({ path, alias }) => ({
    ...base,
    from: path,
    as: alias ?? lastOf(path),
    role: 'binds',
  }));
}

function statementsIn(parent: SyntaxNode, outer: string): Statement[] {
  let scope = outer;
  return parent.namedChildren().flatMap((node) => {
    const kind = kindOf(node);
    if (kind === 'php_tag' || kind === 'namespace_use_declaration') return [];
    if (kind === 'namespace_definition') {
      scope = dotted(fieldText(node, 'name') ?? '');
      const body = node.field('body');
      return body ? statementsIn(body, scope) : [];
    }
    const constants = childrenOf(node, 'const_element').flatMap((element) => element.child(0)?.text() ?? []);
    return { node, names: [...nameOf(node), ...constants], scope };
  });
}
