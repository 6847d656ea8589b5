import type { SyntaxNode, SyntaxRule } from '@precedent/source/parser';
import type { Import } from '../facts.js';

export interface Statement {
  readonly node: SyntaxNode;
  readonly names: readonly string[];
  readonly scope?: string;
  /** Beside those that its text mentions. */
  readonly uses?: readonly string[];
}

export interface Reading {
  readonly imports: Import[];
  readonly statements: Statement[];
  readonly exports?: string[];
}

/** A node's text, with its comments blanked. */
export type CodeOf = (node: SyntaxNode) => string;

/** How one language imports and declares. */
export interface Syntax {
  readonly comments: SyntaxRule;
  /** The kinds of node that hold the text of a string, without what is interpolated. */
  readonly literals: readonly string[];
  /** Matches a name with its qualifiers. */
  readonly reference: RegExp;
  /** Whether a file can use another's names without importing them. */
  readonly isOpen: boolean;
  readonly indents?: boolean;
  /** Set where a line break ends a statement as a semicolon does: the kind of a statement that is only one. */
  readonly emptyStatement?: string;
  read(root: SyntaxNode, codeOf: CodeOf): Reading;
  /** What to keep of a reference in an open language. By default, its qualifiers only if one is capitalised. */
  shorten?(reference: string, imports: readonly Import[]): string[];
}

/** A word that starts a reference: not the member of some expression, though it may follow a spread. */
export function referencesJoinedBy(separator: string): RegExp {
  const word = String.raw`[A-Za-z_$\u00aa-\uffff][\w$\u00aa-\uffff]*`;
  return new RegExp(String.raw`(?<![\w$\u00aa-\uffff])(?<![^.]\.)${word}(?:(?:${separator})${word})*`, 'g');
}

export function anyOf(...kinds: readonly string[]): SyntaxRule {
  return { any: kinds.map((kind) => ({ kind })) };
}

export function kindOf(node: SyntaxNode | null | undefined): string {
  return String(node?.kind() ?? '');
}

export function childrenOf(node: SyntaxNode | null | undefined, ...kinds: readonly string[]): SyntaxNode[] {
  return (node?.namedChildren() ?? []).filter((child) => kinds.includes(kindOf(child)));
}

export function fieldText(node: SyntaxNode, field: string): string | undefined {
  return node.field(field)?.text();
}

export function nameOf(node: SyntaxNode): string[] {
  const name = fieldText(node, 'name');
  return name === undefined ? [] : [name];
}

export function lineOf(node: SyntaxNode): number {
  return node.range().start.line + 1;
}

export function unquoted(text: string): string {
  return text.replace(/^(['"`])(.*)\1$/s, '$2');
}

/** Writes `a::b` and `\a\b` as `a.b`. */
export function dotted(name: string): string {
  if (!/^\.|[\s`:\\?]/.test(name)) return name;
  return name
    .replace(/\s+|`/g, '')
    .replace(/::|\\|\?\./g, '.')
    .replace(/^\./, '');
}

export function lastOf(name: string): string {
  return name.slice(name.lastIndexOf('.') + 1);
}

/** Spells out `a::{b, c::{d as e, *}}`, as Rust and PHP group their imports. */
export function useTree(text: string): { path: string; alias: string | undefined }[] {
  const found: { path: string; alias: string | undefined }[] = [];
  const prefixes: string[] = [];
  for (const [, item = '', mark] of `${text},`.matchAll(/([^{},]*)([{},])/g)) {
    const [path = '', alias] = item.trim().split(/\s+as\s+/);
    if (mark === '{') prefixes.push(path);
    else if (path) found.push({ path: dotted(prefixes.join('') + path), alias });
    if (mark === '}') prefixes.pop();
  }
  return found;
}
