import type { SgNode } from '@ast-grep/napi';
import { childOfKind, isKind } from '../outline/grammar.js';
import { wordsIn } from './gist.js';

/**
 * `definition`, `variable` and `import` matter to the code that names them. `standalone`, such as a test, and `comment`
 * matter to nothing else. `ambient` matters to all around it, and is what anything unknown is taken for.
 */
export type Role = 'definition' | 'variable' | 'import' | 'standalone' | 'comment' | 'ambient';

export interface Purpose {
  readonly role: Role;
  readonly declares: readonly string[];
  /** Tells it from its neighbours where it declares nothing. */
  readonly title?: string;
  readonly isMethod?: boolean;
  /** A variable of a class, and not of a file, a namespace or a suite. */
  readonly isField?: boolean;
  /** A titled call that is no test, such as a route, which one before it may shadow. */
  readonly isOrdered?: boolean;
}

export const AMBIENT: Purpose = { role: 'ambient', declares: [] };

const WRAPPED_IN: Partial<Record<string, string>> = {
  export_statement: 'declaration',
  decorated_definition: 'definition',
};
const CONTAINER =
  /^((abstract_)?class(_declaration|_definition)?|module|internal_module|(impl|mod)_item|namespace_(declaration|definition)|(object|trait)_declaration)$/;
const DEFINITION =
  /^((generator_)?function|method|singleton_method|(abstract_)?class|module|internal_module|interface|type_alias|type|enum|struct|trait|record|object|namespace|mod|abstract_method)(_declaration|_definition|_item|_signature)?$/;
const VARIABLE =
  /^((lexical|variable|var|const|field|property)_declaration|(public_)?field_definition|(const|static)_item|assignment)$/;
const DECLARATOR = /^(variable_declarator|(var|const|type)_spec|type_alias|(property|const)_element)$/;
const DECLARATOR_LIST = /^(variable_declaration|var_spec_list)$/;
const SUITE = /^[fx]?(describe|context|suite)\b|^RSpec\.describe/;
const TEST = /^(\w+\.)?[fx]?(it|test|specify|bench|describe|context|suite)\b/;
/** These are tests whatever gives their title, as in `describe(Cart.name, …)`. */
const PLAIN_TEST = /^[fx]?(it|test|bench|describe)(\.(only|skip|concurrent))?$/;
/** Middleware, hooks and listeners have a title too, but act on their neighbours. */
const ACTS_ON_OTHERS =
  /\.(use|all|on|once|mock|doMock|addEventListener|addHook|param|(before|after)(Each|All))$/;
const IMPLICIT_MEMBER = /^(constructor|initialize|method_missing|__\w+)$/;

/** The parts of a class, a suite of tests or an import, each of which can change without the others. */
export function membersOf(outer: SgNode): SgNode[] {
  const node = unwrapped(outer);
  switch (node.kind()) {
    case 'import_statement':
    case 'import_from_statement': {
      const braces = childOfKind(childOfKind(node, 'import_clause'), 'named_imports');
      return braces?.namedChildren() ?? node.fieldChildren('name');
    }
    case 'import_declaration':
      return childOfKind(node, 'import_spec_list')?.namedChildren() ?? [];
    case 'call_expression': {
      const isSuite = SUITE.test(node.field('function')?.text() ?? '');
      const body = isSuite ? callbackOf(node)?.field('body') : undefined;
      return body && isKind(body, 'statement_block') ? body.namedChildren() : [];
    }
    default: {
      if (!CONTAINER.test(String(node.kind()))) return [];
      return (node.field('body') ?? childOfKind(node, 'class_body'))?.namedChildren() ?? [];
    }
  }
}

export function purposeOf(outer: SgNode, within: Role | undefined): Purpose {
  if (within === 'import') return importedBy(outer);
  const node = unwrapped(outer);
  const kind = String(node.kind());
  if (/^import_(statement|from_statement|declaration)$/.test(kind)) return importOf(node);
  if (kind === 'export_statement' && childOfKind(node, 'export_clause'))
    return { role: 'standalone', declares: [] };
  if (kind === 'call_expression') return callOf(node);
  if (kind === 'impl_item')
    return { role: 'definition', declares: wordsIn(node.field('type')?.text() ?? '') };

  const role = DEFINITION.test(kind) ? 'definition' : VARIABLE.test(kind) ? 'variable' : undefined;
  const declares = role ? declaredBy(node, kind) : [];
  if (!role || declares.length === 0) return AMBIENT;
  const isImplicit = declares.some((name) => name === 'init' || (within && IMPLICIT_MEMBER.test(name)));
  const isMethod = kind.startsWith('method_') || (kind === 'function_definition' && within !== undefined);
  const isField = kind.endsWith('field_definition') || (kind === 'assignment' && within !== undefined);
  return { role: isImplicit ? 'ambient' : role, declares, isMethod, isField };
}

function unwrapped(node: SgNode): SgNode {
  const kind = String(node.kind());
  const field = WRAPPED_IN[kind];
  if (field) return node.field(field) ?? node;
  return kind === 'expression_statement' ? (node.child(0) ?? node) : node;
}

function declaredBy(node: SgNode, kind: string): string[] {
  if (/^(function|class)_definition$/.test(kind)) return namesOf(node);
  const parts = node.namedChildren();
  const declarators = parts
    .flatMap((part) => (DECLARATOR_LIST.test(String(part.kind())) ? [part, ...part.namedChildren()] : part))
    .filter((part) => DECLARATOR.test(String(part.kind())));
  if (declarators.length > 0) return declarators.flatMap(namesOf);
  const target = node.field('left');
  // Setting a property or an item declares nothing, and neither does `a = b = 1` by its first name alone.
  if (target && (/[.[]/.test(target.text()) || isKind(node.field('right'), 'assignment'))) return [];
  const bound = target ?? node.field('property') ?? childOfKind(node, 'variable_declaration');
  return bound ? wordsIn(bound.text()) : namesOf(node);
}

function namesOf(node: SgNode): string[] {
  const named = node.fieldChildren('name');
  const names =
    named.length > 0 ? named : [childOfKind(node, 'simple_identifier', 'type_identifier', 'name')];
  return names.flatMap((name) => wordsIn(name?.text() ?? '')).filter((name) => name !== '_');
}

function importOf(node: SgNode): Purpose {
  const spec = childOfKind(node, 'import_spec');
  if (spec) return importedBy(spec);
  const bound = childOfKind(node, 'import_clause', 'scoped_identifier');
  if (childOfKind(node, 'wildcard_import', 'asterisk') || (!bound && membersOf(node).length === 0))
    return AMBIENT;
  const words = wordsIn(bound?.text().replace(/\{[^]*\}|\* *as /, '') ?? '');
  return { role: 'import', declares: words.slice(isKind(bound, 'scoped_identifier') ? -1 : 0) };
}

function importedBy(member: SgNode): Purpose {
  const text = member.text();
  if (/^[_.]\s/.test(text)) return AMBIENT;
  // A Go package is named after one of the last parts of its path, as in "yaml.v3" and "chi/v5".
  const bound = member.field('alias') ?? member.field('name');
  const words = wordsIn(bound?.text() ?? text.replace(/\/v\d+"$/, '').replace(/^.*\//, ''));
  return { role: 'import', declares: words };
}

function callOf(call: SgNode): Purpose {
  const callee = call.field('function')?.text() ?? '';
  const [callback, given = []] = [callbackOf(call), call.field('arguments')?.namedChildren()];
  const title = given.find((argument) => argument.id() !== callback?.id());
  const isTitled = PLAIN_TEST.test(callee) ? title : isKind(given[0], 'string', 'template_string');
  if (!callback || !isTitled || ACTS_ON_OTHERS.test(callee)) return AMBIENT;
  const words = wordsIn(title?.text() ?? '').join(' ');
  return { role: 'standalone', declares: [], title: words, isOrdered: !TEST.test(callee) };
}

function callbackOf(call: SgNode): SgNode | undefined {
  return childOfKind(call.field('arguments'), 'arrow_function', 'function_expression');
}
