import type { SyntaxNode } from '@precedent/source/parser';
import type { Import } from '../facts.js';
import { callImports, commonJsExports, isOnlyRequires } from './commonjs.js';
import {
  childrenOf,
  fieldText,
  kindOf,
  lineOf,
  nameOf,
  referencesJoinedBy,
  unquoted,
  type Reading,
  type Statement,
  type Syntax,
} from './syntax.js';

const PATTERN_NAMES = ['identifier', 'shorthand_property_identifier_pattern'].map((kind) => ({ kind }));

export const javascript: Syntax = {
  comments: { kind: 'comment' },
  literals: ['string_fragment', 'regex_pattern'],
  reference: referencesJoinedBy(String.raw`\??\.`),
  isOpen: false,
  emptyStatement: 'empty_statement',
  read,
};

function read(root: SyntaxNode): Reading {
  const nodes = root.namedChildren().map((node) => ({ node, kind: kindOf(node) }));
  const imports = nodes.flatMap(({ node, kind }) => (kind === 'import_statement' ? importsOf(node) : []));
  const statements: Statement[] = [];
  const exports: string[] = [];
  const commonJs: string[] = [];

  for (const { node, kind } of nodes) {
    if (['import_statement', 'comment', 'empty_statement'].includes(kind)) continue;
    if (kind !== 'export_statement' && isOnlyRequires(node)) continue;
    const assigned = kind === 'expression_statement' ? commonJsExports(node) : undefined;
    const exported = kind === 'export_statement' ? exportsOf(node, imports) : assigned;
    statements.push(...(exported?.statements ?? [{ node, names: declaredBy(node) }]));
    imports.push(...(exported?.imports ?? []));
    exports.push(...(exported?.exports ?? []));
    commonJs.push(...(assigned?.exports ?? []));
  }
  // To an ES module, all that a CommonJS one exports is its default.
  const [first] = statements.filter(({ names }) => names.some((name) => commonJs.includes(name)));
  if (first && !exports.includes('') && !exports.includes('default')) {
    statements.push({ node: first.node, names: ['default'], uses: commonJs });
    exports.push('default');
  }
  const called = callImports(root, statements);
  return { imports: [...imports, ...called.imports], statements: called.statements, exports };
}

function importsOf(node: SyntaxNode): Import[] {
  const [required] = childrenOf(node, 'import_require_clause');
  const source = fieldText(required ?? node, 'source');
  if (source === undefined) return [];
  const base = { from: unquoted(source), line: lineOf(node), role: 'binds' } as const;
  const [clause = required] = childrenOf(node, 'import_clause');
  const bindings = (clause?.namedChildren() ?? []).flatMap((child) => {
    const kind = kindOf(child);
    if (kind === 'identifier') return { name: required ? '' : 'default', as: child.text() };
    if (kind === 'namespace_import') return { name: '', as: child.namedChildren()[0]?.text() ?? '' };
    return childrenOf(child, 'import_specifier').map(specified);
  });
  if (bindings.length === 0) return [{ ...base, name: '', as: '', role: 'loads' }];
  return bindings.map((binding) => ({ ...base, ...binding }));
}

function specified(specifier: SyntaxNode): { name: string; as: string } {
  const name = unquoted(fieldText(specifier, 'name') ?? '');
  return { name, as: unquoted(fieldText(specifier, 'alias') ?? name) };
}

function exportsOf(node: SyntaxNode, imported: readonly Import[]): Reading {
  const declaration = node.field('declaration');
  const source = declaration ? undefined : fieldText(node, 'source');
  const [clause] = declaration ? [] : childrenOf(node, 'export_clause');
  const specifiers = childrenOf(clause, 'export_specifier');

  if (source !== undefined) {
    const base = { from: unquoted(source), line: lineOf(node), role: 'passes' } as const;
    const namespace = childrenOf(node, 'namespace_export')[0]?.namedChildren()[0]?.text() ?? '';
    const passed = clause ? specifiers.map(specified) : [{ name: '', as: unquoted(namespace) }];
    return { imports: passed.map((each) => ({ ...base, ...each })), statements: [] };
  }
  if (clause) {
    const reading: Required<Reading> = { imports: [], statements: [], exports: [] };
    for (const specifier of specifiers) {
      const { name, as } = specified(specifier);
      const origin = imported.find((each) => each.as === name && each.role === 'binds');
      if (origin) reading.imports.push({ ...origin, as, role: 'passes' });
      else {
        reading.statements.push({ node: specifier, names: [as] });
        reading.exports.push(as);
      }
    }
    return reading;
  }
  // A decorator may stand before the keywords.
  const words = kindOf(node.child(0)) === 'export' ? [kindOf(node.child(1))] : node.children().map(kindOf);
  const own = declaration ? declaredBy(declaration) : [];
  const exports = words.includes('default') ? ['default'] : words.includes('=') ? [''] : own;
  return { imports: [], statements: [{ node, names: [...new Set([...exports, ...own])] }], exports };
}

function declaredBy(node: SyntaxNode): string[] {
  const kind = kindOf(node);
  if (kind === 'ambient_declaration') return node.namedChildren().flatMap(declaredBy);
  if (kind === 'expression_statement') return childrenOf(node, 'internal_module').flatMap(nameOf);
  if (kind !== 'lexical_declaration' && kind !== 'variable_declaration')
    return kind === 'module' ? [] : nameOf(node);
  return childrenOf(node, 'variable_declarator').flatMap((declarator) => {
    const pattern = declarator.field('name');
    const names = pattern?.isLeaf() ? [pattern] : (pattern?.findAll({ rule: { any: PATTERN_NAMES } }) ?? []);
    return names.map((name) => name.text());
  });
}
