import type { SgNode } from '@ast-grep/napi';
import { byAssignment, byName, callName, type Grammar, isKind } from '../grammar.js';

const CLOSURES = ['anonymous_function', 'arrow_function'];

/** Pest's tests. */
function testName(call: SgNode): string | undefined {
  const callee = call.field('function')?.text() ?? '';
  if (!['describe', 'it', 'test'].includes(callee)) return undefined;
  const [title, body] = call.field('arguments')?.namedChildren() ?? [];
  return isKind(body?.child(0), ...CLOSURES) ? callName(callee, title) : undefined;
}

export const php: Grammar = {
  functions: {
    function_definition: byName,
    method_declaration: byName,
    assignment_expression: byAssignment(...CLOSURES),
    function_call_expression: testName,
  },
  classes: {
    class_declaration: byName,
    interface_declaration: byName,
    trait_declaration: byName,
    enum_declaration: byName,
  },
  decorators: [],
  comments: ['comment'],
};
