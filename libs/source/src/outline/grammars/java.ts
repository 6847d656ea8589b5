import { byName, type Grammar } from '../grammar.js';

export const java: Grammar = {
  functions: {
    method_declaration: byName,
    constructor_declaration: byName,
    compact_constructor_declaration: byName,
    static_initializer: () => 'static',
  },
  classes: {
    class_declaration: byName,
    interface_declaration: byName,
    enum_declaration: byName,
    record_declaration: byName,
    annotation_type_declaration: byName,
  },
  decorators: [],
  comments: ['line_comment', 'block_comment'],
};
