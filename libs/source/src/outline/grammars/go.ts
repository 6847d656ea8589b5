import type { SgNode } from '@ast-grep/napi';
import { byName, callName, childOfKind, type Grammar, isKind, type Namer } from '../grammar.js';

/** `t.Run`, and Ginkgo's blocks. */
const TEST_CALLEE = /^(\w+\.Run|Describe|Context|When|It)$/;

function methodName(method: SgNode): string | undefined {
  const receiver = method.field('receiver')?.find({ rule: { kind: 'type_identifier' } });
  return [receiver?.text(), byName(method)].filter(Boolean).join('.');
}

function boundLiteral(nameField: string, valueField: string): Namer {
  return (node) =>
    isKind(node.field(valueField)?.child(0), 'func_literal') ? node.field(nameField)?.text() : undefined;
}

function subtestName(call: SgNode): string | undefined {
  const args = call.field('arguments');
  if (!childOfKind(args, 'func_literal')) return undefined;
  const callee = call.field('function')?.text() ?? '';
  const [title, body] = args?.namedChildren() ?? [];
  return body && TEST_CALLEE.test(callee) ? callName(callee, title) : undefined;
}

export const go: Grammar = {
  functions: {
    function_declaration: byName,
    method_declaration: methodName,
    var_spec: boundLiteral('name', 'value'),
    short_var_declaration: boundLiteral('left', 'right'),
    call_expression: subtestName,
  },
  classes: { type_spec: byName },
  decorators: [],
  comments: ['comment'],
};
