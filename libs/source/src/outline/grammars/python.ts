import { byAssignment, byName, type Grammar } from '../grammar.js';

export const python: Grammar = {
  functions: {
    function_definition: byName,
    assignment: byAssignment('lambda'),
  },
  classes: { class_definition: byName },
  decorators: [{ kind: 'decorator' }],
  comments: ['comment'],
};
