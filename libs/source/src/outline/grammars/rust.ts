import type { SgNode } from '@ast-grep/napi';
import { byName, type Grammar, isKind } from '../grammar.js';

/** `impl<T> Display for &shop::Cart<T>` is named `Cart`, so that its methods read `Cart.fmt`. */
function implementedType(node: SgNode): string | undefined {
  const inner = node.field('type');
  return inner ? implementedType(inner) : (byName(node) ?? node.text());
}

export const rust: Grammar = {
  functions: {
    function_item: byName,
    macro_definition: byName,
    let_declaration: (node) =>
      isKind(node.field('value'), 'closure_expression') ? node.field('pattern')?.text() : undefined,
  },
  classes: {
    struct_item: byName,
    enum_item: byName,
    union_item: byName,
    trait_item: byName,
    impl_item: implementedType,
    mod_item: (node) => (node.field('body') ? byName(node) : undefined),
  },
  decorators: [{ kind: 'attribute_item' }],
  comments: ['line_comment', 'block_comment'],
};
