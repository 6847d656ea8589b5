import type { Pos, Range, SgNode } from '@ast-grep/napi';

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

/** Thrown where the parser guessed, so that its tree cannot be trusted to tell two texts apart. */
export class Unsound extends Error {}

/** Whitespace inside these is content, so they are never taken apart. */
const VERBATIM =
  /(^|_)(string|regex|heredoc|nowdoc|comment|char|character|rune|symbol)(_literal|_array|_body|_expression)?$|^(token_tree|text_interpolation|subshell|shell_command_expression|macro_definition|preproc_arg)$/;
const TAKEN_APART = new Set(['template_string', 'concatenated_string']);
const MAY_BE_EMPTY = /content$|heredoc/;
const PUNCTUATION = /^[^\w\s]+$/;
const WORDS = new Set(['identifier', 'property_identifier', 'field_identifier']);
const INK = /[^ \t\r\n]/;

const NO_CHILDREN: readonly Syntax[] = [];

const verbatim = new Map<string, boolean>();

export function isComment(kind: string): boolean {
  return kind.endsWith('comment') || kind === 'hash_bang_line' || kind === 'shebang';
}

/** Copies neighbouring nodes, without those in `hole`. All text but whitespace ends up in some leaf. */
export function copySyntax(nodes: readonly SgNode[], source: string, hole?: Range): Syntax[] {
  const [first, last] = [nodes[0]?.range().start, nodes.at(-1)?.range().end];
  if (!first || !last) return [];
  let { index: cursor, line } = first;

  /** Asking for a node's range costs most of all, and most tokens are simply the next thing in the text. */
  const nextToken = (kind: string, text: string): Syntax | undefined => {
    if (!text) return undefined;
    let [start, below] = [cursor, 0];
    for (; source[start] === ' ' || source[start] === '\t' || source[start] === '\n'; start++)
      if (source[start] === '\n') below++;
    if (!source.startsWith(text, start)) return undefined;
    cursor = start + text.length;
    line += below;
    return { kind, children: NO_CHILDREN, text, start, line, endLine: line };
  };

  /** Grammars hide some tokens. And one that the parser made up takes the text of the next, which shows here. */
  const passTo = ({ index, line }: Pos, into: Syntax[]): void => {
    if (index < cursor) throw new Unsound();
    const gap = source.slice(cursor, index).replaceAll('\\\n', '');
    if (INK.test(gap))
      into.push({
        kind: 'hidden',
        children: NO_CHILDREN,
        text: gap.trim(),
        start: index,
        line,
        endLine: line,
      });
  };

  const copy = (node: SgNode, into: Syntax[]): void => {
    const kind = String(node.kind());
    if (kind === 'ERROR') throw new Unsound();
    if (hole && isWithin(node.range(), hole)) {
      ({ index: cursor, line } = hole.end);
      return;
    }
    const token = nextToken(kind, PUNCTUATION.test(kind) ? kind : WORDS.has(kind) ? node.text() : '');
    if (token) {
      into.push(token);
      return;
    }
    const below = isVerbatim(kind) ? [] : node.children();
    if (below.length > 0) {
      const children: Syntax[] = [];
      for (const child of below) copy(child, children);
      const [head, tail] = [children[0], children.at(-1)];
      if (head && tail)
        into.push({ kind, children, text: '', start: head.start, line: head.line, endLine: tail.endLine });
      return;
    }

    const { start, end } = node.range();
    if (start.index === end.index && !MAY_BE_EMPTY.test(kind)) throw new Unsound();
    passTo(start, into);
    const text = source.slice(start.index, end.index);
    const endLine = text.endsWith('\n') ? end.line - 1 : end.line;
    into.push({ kind, children: NO_CHILDREN, text, start: start.index, line: start.line, endLine });
    ({ index: cursor, line } = end);
  };

  const copies: Syntax[] = [];
  for (const node of nodes) copy(node, copies);
  passTo(last, copies);
  return copies;
}

export function leavesOf(nodes: readonly Syntax[], into: Syntax[] = []): Syntax[] {
  for (const node of nodes) {
    if (node.children.length === 0) into.push(node);
    else leavesOf(node.children, into);
  }
  return into;
}

/** What stands before `index` on its line. */
export function lineBefore(source: string, index: number): string {
  return index === 0 ? '' : source.slice(source.lastIndexOf('\n', index - 1) + 1, index);
}

function isWithin(inner: Range, outer: Range): boolean {
  return inner.start.index >= outer.start.index && inner.end.index <= outer.end.index;
}

function isVerbatim(kind: string): boolean {
  let known = verbatim.get(kind);
  if (known === undefined) verbatim.set(kind, (known = VERBATIM.test(kind) && !TAKEN_APART.has(kind)));
  return known;
}
