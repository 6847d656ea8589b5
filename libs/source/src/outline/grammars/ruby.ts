import type { SgNode } from '@ast-grep/napi';
import { byAssignment, byName, callName, type Grammar } from '../grammar.js';

/** The blocks of RSpec, Minitest and Rake. */
const NAMED_BLOCK =
  /^([fx]?(describe|context|it)|specify|feature|scenario|shared_examples|test|let!?|before|after|around|setup|teardown|task)$/;

function blockName(call: SgNode): string | undefined {
  const method = call.field('block') && call.field('method')?.text();
  if (!method || !NAMED_BLOCK.test(method)) return undefined;
  if ((call.field('receiver')?.text() ?? 'RSpec') !== 'RSpec') return undefined;
  return callName(method, call.field('arguments')?.namedChildren()[0]);
}

export const ruby: Grammar = {
  functions: {
    method: byName,
    singleton_method: byName,
    assignment: byAssignment('lambda'),
    call: blockName,
  },
  classes: { class: byName, module: byName },
  decorators: [],
  comments: ['comment'],
};
