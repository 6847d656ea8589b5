import type { SgNode } from '@ast-grep/napi';

/** A copy of a node, since each question put to the parser's own tree is a native call. */
export interface Syntax {
  readonly kind: string;
  readonly children: readonly Syntax[];
  /** Empty unless it is a leaf. */
  readonly text: string;
  readonly start: number;
  /** Counts from 0. */
  readonly line: number;
  readonly endLine: number;
}

export interface Extent {
  readonly start: number;
  readonly end: number;
}

/** Thrown where the parser guessed, so that its tree cannot be trusted to tell two texts apart. */
export class Unsound extends Error {}

/** Whitespace inside these is content, so they are never taken apart. */
const VERBATIM =
  /(^|_)(string|regex|heredoc|nowdoc|comment|char|character|rune|symbol)(_literal|_array|_body|_expression)?$|^(token_tree|text_interpolation|subshell|shell_command_expression|macro_definition|preproc_arg)$/;
const TAKEN_APART = new Set(['template_string', 'concatenated_string']);
const MAY_BE_EMPTY = /content$|heredoc/;
const INK = /[^ \t\r\n]/;

const verbatim = new Map<string, boolean>();

export function isComment(kind: string): boolean {
  return kind.endsWith('comment') || kind === 'hash_bang_line' || kind === 'shebang';
}

/** Copies neighbouring nodes, without those in `hole`. All text but whitespace ends up in some leaf. */
export function copySyntax(nodes: readonly SgNode[], source: string, hole?: Extent): Syntax[] {
  let cursor: number | undefined;

  const copy = (node: SgNode, into: Syntax[]): void => {
    const kind = String(node.kind());
    if (kind === 'ERROR') throw new Unsound();
    if (hole && isWithin(extentOf(node), hole)) {
      cursor = hole.end;
      return;
    }
    const below = isVerbatim(kind) ? [] : node.children();
    if (below.length > 0) {
      const children: Syntax[] = [];
      for (const child of below) copy(child, children);
      const [first, last] = [children[0], children.at(-1)];
      if (first && last) into.push({ ...first, kind, children, text: '', endLine: last.endLine });
      return;
    }

    const { start, end } = node.range();
    if (start.index === end.index && !MAY_BE_EMPTY.test(kind)) throw new Unsound();
    // Grammars hide some tokens.
    const gap = source.slice(cursor ?? start.index, start.index).replaceAll('\\\n', '');
    const place = { children: [], start: start.index, line: start.line };
    if (INK.test(gap)) into.push({ ...place, kind: 'hidden', text: gap.trim(), endLine: start.line });
    const text = source.slice(start.index, end.index);
    into.push({ ...place, kind, text, endLine: text.endsWith('\n') ? end.line - 1 : end.line });
    cursor = end.index;
  };

  const copies: Syntax[] = [];
  for (const node of nodes) copy(node, copies);
  const last = nodes.at(-1)?.range().end;
  const rest = last ? source.slice(cursor ?? last.index, last.index) : '';
  if (last && INK.test(rest)) {
    const { index: start, line } = last;
    copies.push({ kind: 'hidden', children: [], text: rest.trim(), start, line, endLine: line });
  }
  return copies;
}

export function leavesOf(nodes: readonly Syntax[], into: Syntax[] = []): Syntax[] {
  for (const node of nodes) {
    if (node.children.length === 0) into.push(node);
    else leavesOf(node.children, into);
  }
  return into;
}

export function extentOf(node: SgNode): Extent {
  const { start, end } = node.range();
  return { start: start.index, end: end.index };
}

/** What stands before `index` on its line. */
export function lineBefore(source: string, index: number): string {
  return index === 0 ? '' : source.slice(source.lastIndexOf('\n', index - 1) + 1, index);
}

function isWithin(inner: Extent, outer: Extent): boolean {
  return inner.start >= outer.start && inner.end <= outer.end;
}

function isVerbatim(kind: string): boolean {
  let known = verbatim.get(kind);
  if (known === undefined) verbatim.set(kind, (known = VERBATIM.test(kind) && !TAKEN_APART.has(kind)));
  return known;
}
