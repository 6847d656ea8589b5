import type { SyntaxNode } from '@precedent/source/parser';
import type { Import } from '../facts.js';
import { qualify } from '../names.js';
import {
  anyOf,
  dotted,
  fieldText,
  kindOf,
  lineOf,
  nameOf,
  referencesJoinedBy,
  type Statement,
  type Syntax,
} from './syntax.js';

const USING = /^(global\s+)?using\s+(?:static\s+)?(?:(\w+)\s*=\s*)?(?:global::)?([^;<]+)/;

export const csharp: Syntax = {
  comments: { kind: 'comment' },
  literals: ['string_content', 'string_literal', 'verbatim_string_literal', 'raw_string_literal'],
  reference: referencesJoinedBy(String.raw`\.`),
  isOpen: true,
  read: (root, codeOf) => ({
    imports: root.findAll({ rule: anyOf('using_directive') }).map((node): Import => {
      const [, global, as = '', from = ''] = USING.exec(codeOf(node)) ?? [];
      return {
        from: dotted(from),
        name: '',
        as,
        role: 'binds',
        line: lineOf(node),
        everywhere: global ? true : undefined,
      };
    }),
    statements: statementsIn(root, ''),
  }),
};

function statementsIn(parent: SyntaxNode | null, outer: string): Statement[] {
  let scope = outer;
  return (parent?.namedChildren() ?? []).flatMap((node) => {
    const kind = kindOf(node);
    const inner = (): string => qualify(scope, dotted(fieldText(node, 'name') ?? ''));
    if (kind === 'namespace_declaration') return statementsIn(node.field('body'), inner());
    if (/^preproc_(if|elif|else)$/.test(kind)) return statementsIn(node, scope);
    if (kind === 'file_scoped_namespace_declaration') scope = inner();
    if (kind === 'file_scoped_namespace_declaration' || kind === 'using_directive') return [];
    // `[Audit]` names the class `AuditAttribute`.
    const names = nameOf(node).flatMap((name) => [...new Set([name, name.replace(/\BAttribute$/, '')])]);
    return { node, names, scope };
  });
}
