import type { SgNode } from '@ast-grep/napi';
import { childOfKind, type Grammar } from '../grammar.js';

// This grammar has no named fields, so each name is found by its kind.

function typeName(node: SgNode | undefined): string | undefined {
  return childOfKind(node, 'type_identifier')?.text();
}

/** An extension is qualified by the type that it extends, which stands before its name. */
function functionName(node: SgNode): string | undefined {
  const name = childOfKind(node, 'simple_identifier');
  if (!name) return undefined;
  const receiver = name.prev()?.text() === '.' ? name.prev()?.prev()?.text() : undefined;
  return [receiver?.replace(/<.*|\?$/s, ''), name.text().replaceAll('`', '')].filter(Boolean).join('.');
}

function propertyName(property: SgNode): string | undefined {
  if (!childOfKind(property, 'lambda_literal', 'anonymous_function', 'getter', 'setter')) return undefined;
  return childOfKind(childOfKind(property, 'variable_declaration'), 'simple_identifier')?.text();
}

export const kotlin: Grammar = {
  functions: {
    function_declaration: functionName,
    property_declaration: propertyName,
    secondary_constructor: () => 'constructor',
    anonymous_initializer: () => 'init',
  },
  classes: {
    class_declaration: typeName,
    object_declaration: typeName,
    companion_object: (node) => typeName(node) ?? 'Companion',
  },
  // At the top level, `@Name(argument)` is often misread as an expression.
  decorators: [{ kind: 'prefix_expression', regex: '^@' }],
  comments: ['line_comment', 'multiline_comment'],
};
