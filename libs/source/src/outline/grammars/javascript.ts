import type { SgNode } from '@ast-grep/napi';
import { byName, callName, childOfKind, type Grammar, isKind } from '../grammar.js';

const FUNCTION_VALUES = ['arrow_function', 'function_expression', 'generator_function'];
const TRANSPARENT = ['parenthesized_expression', 'as_expression', 'satisfies_expression'];
const TEST_CALLEE = /^([fx]?(describe|it)|x?test|context|suite|specify|bench|Deno\.test|t\.test)(\.\w+)*$/;
const HOOK_CALLEE = /^(test\.)?(before|after)(Each|All)?$/;

/** The field that holds the name, for each kind of node that gives a value one. */
const BINDING_FIELDS: Record<string, string> = {
  variable_declarator: 'name',
  assignment_expression: 'left',
  pair: 'key',
  field_definition: 'property',
  public_field_definition: 'name',
};

/** The name that a value is given, as in `const total = …` or `{ total: … }`. */
function boundName(value: SgNode): string | undefined {
  let holder = value.parent();
  while (holder && isKind(holder, ...TRANSPARENT)) holder = holder.parent();
  if (!holder) return undefined;
  if (isKind(holder, 'export_statement')) return 'default';
  if (isKind(holder, 'arguments')) return wrappedName(holder);

  const field = BINDING_FIELDS[holder.kind()];
  const name = field === undefined ? null : holder.field(field);
  if (!name || isKind(name, 'object_pattern', 'array_pattern')) return undefined;
  return memberName(holder, name.text().replace(/^this\.|\.prototype(?=\.)|^['"]|['"]$/g, ''));
}

/** `const Row = memo(() => …)` defines `Row`, but `const ids = rows.map(() => …)` defines nothing. */
function wrappedName(args: SgNode): string | undefined {
  const call = args.parent();
  if (!call || !/^(React\.)?[\w$]+$/.test(calleeOf(call) ?? '') || isLocal(call)) return undefined;
  return boundName(call);
}

/** Qualifies a member of an object literal by that object's own name. */
function memberName(member: SgNode, name: string): string {
  const object = member.parent();
  const owner = object && isKind(object, 'object') ? boundName(object) : undefined;
  return owner === undefined ? name : `${owner}.${name}`;
}

/** A test or its hook anywhere; outside functions, also a handler such as `app.get('/cart', …)`. */
function callbackName(call: SgNode): string | undefined {
  const args = call.field('arguments');
  if (!childOfKind(args, ...FUNCTION_VALUES)) return undefined;
  const callee = calleeOf(call) ?? '';
  if (HOOK_CALLEE.test(callee)) return callee;

  const title = args?.namedChildren().find((arg) => !isKind(arg, 'comment'));
  const isStatement = isKind(call.parent(), 'expression_statement', 'await_expression');
  const isTitled = isKind(title, 'string', 'template_string');
  if (TEST_CALLEE.test(callee) && (isTitled || (isStatement && !isKind(title, ...FUNCTION_VALUES)))) {
    return callName(callee, title);
  }
  return isTitled && isStatement && /^[\w$.]+$/.test(callee) && !isLocal(call)
    ? callName(callee, title)
    : undefined;
}

/** Leaves out the table of `it.each(table)(…)`. */
function calleeOf(call: SgNode): string | undefined {
  const callee = call.field('function');
  return (isKind(callee, 'call_expression') ? callee?.field('function') : callee)?.text();
}

/** A callback inside a function is best read as a part of that function. */
function isLocal(node: SgNode): boolean {
  return node.ancestors().some((ancestor) => isKind(ancestor, 'statement_block'));
}

function valueName(value: SgNode): string | undefined {
  return boundName(value) ?? byName(value);
}

export const javascript: Grammar = {
  functions: {
    function_declaration: byName,
    generator_function_declaration: byName,
    method_definition: (node) => memberName(node, byName(node) ?? ''),
    class_static_block: () => 'static',
    call_expression: callbackName,
    ...Object.fromEntries(FUNCTION_VALUES.map((kind) => [kind, valueName])),
  },
  classes: { class_declaration: byName, class: valueName },
  decorators: [{ kind: 'decorator' }],
  comments: ['comment'],
};

export const typescript: Grammar = {
  ...javascript,
  classes: {
    ...javascript.classes,
    abstract_class_declaration: byName,
    interface_declaration: byName,
    type_alias_declaration: byName,
    enum_declaration: byName,
    internal_module: byName,
  },
};
