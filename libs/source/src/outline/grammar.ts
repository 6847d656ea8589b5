import type { Rule, SgNode } from '@ast-grep/napi';

/** Gives the name that a node defines, or undefined when it is no definition after all. */
export type Namer = (node: SgNode) => string | undefined;

/** What counts as a definition in one language, by tree-sitter's kinds of node. */
export interface Grammar {
  functions: Record<string, Namer>;
  classes: Record<string, Namer>;
  /** Decorators and attributes that the tree places before a definition instead of in it. */
  decorators: Rule[];
  comments: readonly string[];
}

function byField(field: string): Namer {
  return (node) => node.field(field)?.text();
}

export const byName: Namer = byField('name');

export function isKind(node: SgNode | null | undefined, ...kinds: readonly string[]): boolean {
  return kinds.some((kind) => node?.kind() === kind);
}

export function findKinds(root: SgNode, kinds: readonly string[]): SgNode[] {
  return root.findAll({ rule: { any: kinds.map((kind) => ({ kind })) } });
}

export function childOfKind(
  node: SgNode | null | undefined,
  ...kinds: readonly string[]
): SgNode | undefined {
  return node?.namedChildren().find((child) => isKind(child, ...kinds));
}

/** Names a callback after its call, as in `it("adds up")`, whichever quotes the title was written in. */
export function callName(callee: string, title: SgNode | undefined): string {
  if (!title) return callee;
  return `${callee}(${title.text().replace(/^(['"`])(.*)\1$/s, '"$2"')})`;
}

/** Names `left = right` when the right is one of these kinds. */
export function byAssignment(...kinds: readonly string[]): Namer {
  return (node) => (isKind(node.field('right'), ...kinds) ? node.field('left')?.text() : undefined);
}
