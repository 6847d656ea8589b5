import type { SyntaxNode } from '@precedent/source/parser';
import type { Import } from '../facts.js';
import { MAX_SEGMENTS } from '../names.js';
import {
  anyOf,
  fieldText,
  kindOf,
  lastOf,
  lineOf,
  nameOf,
  referencesJoinedBy,
  useTree,
  type CodeOf,
  type Statement,
  type Syntax,
} from './syntax.js';

export const rust: Syntax = {
  comments: anyOf('line_comment', 'block_comment'),
  literals: ['string_content', 'char_literal'],
  reference: referencesJoinedBy('::'),
  isOpen: true,
  read: (root, codeOf) => ({
    imports: root
      .findAll({ rule: anyOf('use_declaration', 'mod_item', 'extern_crate_declaration') })
      .flatMap((node) => importsOf(node, codeOf)),
    statements: statementsOf(root.namedChildren()),
  }),
  shorten: (reference) => [reference.split('.', MAX_SEGMENTS).join('.')],
};

function importsOf(node: SyntaxNode, codeOf: CodeOf): Import[] {
  const inline = node
    .ancestors()
    .filter((ancestor) => kindOf(ancestor) === 'mod_item')
    .flatMap(nameOf)
    .reverse();
  const base = { name: '', line: lineOf(node), role: 'binds' } as const;
  const [name = ''] = nameOf(node);
  if (kindOf(node) === 'extern_crate_declaration')
    return [{ ...base, from: name, as: fieldText(node, 'alias') ?? name }];
  if (kindOf(node) === 'mod_item')
    return node.field('body') ? [] : [{ ...base, from: ['self', ...inline, name].join('.'), as: name }];

  const argument = node.field('argument');
  return useTree(argument ? codeOf(argument) : '').map(({ path, alias }) => {
    const from = fromTheFile(path.replace(/\.(self|\*)$/, ''), inline);
    // Even a private `use` is seen by the modules below.
    return { ...base, from, as: path.endsWith('*') ? '' : (alias ?? lastOf(from)), role: 'both' };
  });
}

/** Inside `mod tests { … }`, `super` is the file itself. */
function fromTheFile(path: string, inline: readonly string[]): string {
  const segments = path.split('.');
  const ups = segments.findLastIndex((segment) => segment === 'super') + 1;
  if (inline.length === 0 || ups === 0) return path;
  if (ups > inline.length) return segments.slice(inline.length).join('.');
  return ['self', ...inline.slice(0, -ups), ...segments.slice(ups)].join('.');
}

/** An attribute, such as a derive, belongs to the item after it. */
function statementsOf(nodes: readonly SyntaxNode[]): Statement[] {
  const statements: Statement[] = [];
  let attributes: SyntaxNode[] = [];
  for (const node of nodes) {
    const kind = kindOf(node);
    if (kind === 'attribute_item') attributes.push(node);
    if (kind === 'attribute_item' || kind.endsWith('comment')) continue;
    const isImport =
      /^(use|extern_crate)_declaration$/.test(kind) || (kind === 'mod_item' && !node.field('body'));
    const names = kind === 'impl_item' ? [implementedType(node)] : nameOf(node);
    if (!isImport) statements.push(...[...attributes, node].map((each) => ({ node: each, names })));
    attributes = [];
  }
  return statements;
}

function implementedType(node: SyntaxNode): string {
  const inner = node.field('type');
  return inner ? implementedType(inner) : (fieldText(node, 'name') ?? node.text());
}
