import type { SgNode } from '@ast-grep/napi';
import { byName, type Grammar } from '../grammar.js';

/** `{ get; set; }` holds no code, so such a property is read with its class, like a field. */
function propertyName(property: SgNode): string | undefined {
  const code = property.find({ rule: { any: [{ kind: 'block' }, { kind: 'arrow_expression_clause' }] } });
  return code ? byName(property) : undefined;
}

export const csharp: Grammar = {
  functions: {
    method_declaration: byName,
    constructor_declaration: byName,
    local_function_statement: byName,
    property_declaration: propertyName,
    destructor_declaration: (node) => `~${byName(node) ?? ''}`,
    indexer_declaration: () => 'this[]',
    operator_declaration: (node) => `operator ${node.field('operator')?.text() ?? ''}`,
    conversion_operator_declaration: (node) => `operator ${node.field('type')?.text() ?? ''}`,
  },
  classes: {
    class_declaration: byName,
    struct_declaration: byName,
    interface_declaration: byName,
    enum_declaration: byName,
    record_declaration: byName,
  },
  decorators: [],
  comments: ['comment'],
};
