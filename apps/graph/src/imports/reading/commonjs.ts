import { digest } from '@precedent/contracts';
import type { SyntaxNode, SyntaxRule } from '@precedent/source/parser';
import type { Import } from '../facts.js';
import { childrenOf, fieldText, kindOf, lineOf, unquoted, type Reading, type Statement } from './syntax.js';

const IMPORT_CALL: SyntaxRule = {
  kind: 'call_expression',
  has: { field: 'function', regex: '^(require|import)$' },
};

/** The module that `require('…')` or `import('…')` names, unless it is computed. */
function specifierOf(call: SyntaxNode | null | undefined): string | undefined {
  if (!call?.matches({ rule: IMPORT_CALL })) return undefined;
  const [argument] = childrenOf(call.field('arguments'), 'string', 'template_string');
  return argument && childrenOf(argument, 'template_substitution').length === 0
    ? unquoted(argument.text())
    : undefined;
}

/** Such a statement is an import and no more. */
export function isOnlyRequires(node: SyntaxNode): boolean {
  const kind = kindOf(node);
  if (kind === 'expression_statement') return specifierOf(node.child(0)) !== undefined;
  if (kind !== 'lexical_declaration' && kind !== 'variable_declaration') return false;
  return childrenOf(node, 'variable_declarator').every(
    (each) => specifierOf(each.field('value')) !== undefined,
  );
}

/** Undefined for a statement that assigns to neither `exports` nor `module.exports`. */
export function commonJsExports(node: SyntaxNode): Reading | undefined {
  const assignment = node.child(0);
  if (!assignment || kindOf(assignment) !== 'assignment_expression') return undefined;
  const target = /^(?:module\.)?exports(?:\.([\w$]+))?$/.exec(fieldText(assignment, 'left') ?? '');
  const value = assignment.field('right');
  if (!target || !value) return undefined;

  const [, name = ''] = target;
  const members =
    name === '' && kindOf(value) === 'object' ? value.namedChildren().map(memberOf) : [{ name, node, value }];
  const reading: Required<Reading> = { imports: [], statements: [], exports: [] };
  for (const member of members.filter((each) => kindOf(each.node) !== 'comment')) {
    const from = specifierOf(member.value);
    if (from === undefined) {
      reading.statements.push({ node: member.node, names: [member.name] });
      reading.exports.push(member.name);
    } else
      reading.imports.push({ from, name: '', as: member.name, role: 'passes', line: lineOf(member.node) });
  }
  return reading;
}

function memberOf(node: SyntaxNode): {
  name: string;
  node: SyntaxNode;
  value: SyntaxNode | null | undefined;
} {
  if (kindOf(node) === 'spread_element') return { name: '', node, value: node.namedChildren()[0] };
  const key = fieldText(node, 'key') ?? fieldText(node, 'name') ?? node.text();
  return { name: key.startsWith('[') ? '' : unquoted(key), node, value: node.field('value') };
}

/** Every `require` and `import()`. One that is given no name counts as used by the statement around it. */
export function callImports(root: SyntaxNode, statements: readonly Statement[]): Reading {
  const imports: Import[] = [];
  const used = new Map<Statement, string[]>();
  const calls = /\b(require|import)\s*\(/.test(root.text()) ? root.findAll({ rule: IMPORT_CALL }) : [];
  const ranges = calls.length > 0 ? statements.map(({ node }) => node.range()) : [];

  for (const call of calls) {
    const from = specifierOf(call);
    if (from === undefined) continue;
    const base = { from, line: lineOf(call), role: 'binds' } as const;
    const { index } = call.range().start;
    const around =
      statements[ranges.findIndex(({ start, end }) => start.index <= index && index < end.index)];
    const holder = kindOf(call.parent()) === 'await_expression' ? call.parent()?.parent() : call.parent();
    const bindings = bindingsOf(holder);
    if (bindings.length > 0 && !around) imports.push(...bindings.map((binding) => ({ ...base, ...binding })));
    else if (around) {
      const member =
        holder && kindOf(holder) === 'member_expression' ? fieldText(holder, 'property') : undefined;
      const isPromised = member === 'then' || member === 'catch';
      const names =
        bindings.length > 0 ? bindings.map(({ name }) => name) : [isPromised ? '' : (member ?? '')];
      for (const name of names) {
        const as = `<${digest([from, name], 8)}>`;
        imports.push({ ...base, name, as });
        used.set(around, [...(used.get(around) ?? []), as]);
      }
    } else if (kindOf(holder) === 'expression_statement')
      imports.push({ ...base, name: '', as: '', role: 'loads' });
  }
  return {
    imports,
    statements: statements.map((each) => ({
      ...each,
      uses: [...(each.uses ?? []), ...(used.get(each) ?? [])],
    })),
  };
}

function bindingsOf(holder: SyntaxNode | null | undefined): { name: string; as: string }[] {
  const pattern = kindOf(holder) === 'variable_declarator' ? holder?.field('name') : undefined;
  if (!pattern) return [];
  if (kindOf(pattern) !== 'object_pattern') return [{ name: '', as: pattern.text() }];
  return pattern.namedChildren().flatMap((member) => {
    const [, rest, name, as] = /^(\.\.\.)?([\w$]+)(?:\s*:\s*([\w$]+))?/.exec(member.text()) ?? [];
    return name === undefined ? [] : { name: rest ? '' : name, as: as ?? name };
  });
}
