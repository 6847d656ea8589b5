import type { SgNode } from '@ast-grep/napi';
import { LRUCache } from 'lru-cache';
import { languageOf, type Language } from '../language.js';
import { recentTree } from '../outline/recent-trees.js';
import { governsFile, holdsDirective, marginsOf } from './comments.js';
import { DIALECTS } from './dialects/index.js';
import { digestOf, gistOf, type Gist } from './gist.js';
import { ancestorsOf, type Document, type Piece } from './piece.js';
import { plainDocument } from './plain.js';
import { AMBIENT, membersOf, purposeOf, type Purpose } from './roles.js';
import { copySyntax, isComment, lineBefore, Unsound } from './syntax.js';

const DECORATOR = /^(decorator|attribute_item)$/;
const BETWEEN_PIECES = /^[ \t\r\n;,]*$/;
/** These end a comment or a statement in some languages, where the grammars take them for spaces. */
const ODD_LINE_BREAK = /\r(?!\n)|[\u0085\u2028\u2029]/;
/** Where what looks like a comment or layout is neither: cgo's C, Java's escaped line break, and PHP's output. */
const MISREAD: Partial<Record<Language, RegExp>> = {
  go: /^import "C"/m,
  java: /\\u+00(0[ad]|2[af])/i,
  php: /^\s|\?>/,
};
const REMEMBERED_TOKENS = 1_000_000;

const sizeOf = (pieces: readonly Piece[]): number =>
  pieces.reduce((sum, { starts }) => sum + starts.length + 20, 1);

// Walking a tree costs three times what parsing does, and most of a file is the same before and after a change.
const definitions = new LRUCache<string, readonly Piece[]>({
  maxSize: REMEMBERED_TOKENS,
  sizeCalculation: sizeOf,
});
const documents = new LRUCache<string, Document>({
  maxSize: REMEMBERED_TOKENS,
  sizeCalculation: ({ pieces }) => sizeOf(pieces),
});

/** A whole file. One that has no grammar, or does not parse cleanly, is taken exactly as it stands. */
export async function documentOf(path: string, lines: readonly string[]): Promise<Document> {
  const language = languageOf(path);
  const source = `${lines.join('\n')}\n`;
  const key = digestOf([language ?? '', source]);
  const document =
    documents.get(key) ??
    (language && (await parsed(language, source))) ??
    plainDocument(
      lines.map((text, at) => ({ line: at + 1, text })),
      true,
    );
  documents.set(key, document);
  return document;
}

/** The same for two versions of a file that are equivalent. */
export async function digestOfFile(path: string, lines: readonly string[]): Promise<string> {
  const { pieces } = await documentOf(path, lines);
  return digestOf(pieces.map((piece) => `${ancestorsOf(piece).length} ${piece.digest}`));
}

async function parsed(language: Language, source: string): Promise<Document | undefined> {
  if (ODD_LINE_BREAK.test(source) || MISREAD[language]?.test(source)) return undefined;
  try {
    const root = await recentTree(language, source);
    if (root.kind() === 'ERROR') return undefined;
    const reader = new PieceReader(language, source);
    reader.read(root.namedChildren(), undefined);
    return { pieces: reader.pieces, isParsed: true };
  } catch {
    // Besides an unsound tree: no parser loads on this platform, or the nesting overflowed the stack.
    return undefined;
  }
}

interface Sibling {
  readonly node: SgNode;
  readonly kind: string;
  readonly start: number;
  readonly end: number;
  readonly line: number;
  readonly endLine: number;
}

class PieceReader {
  readonly pieces: Piece[] = [];

  constructor(
    private readonly language: Language,
    private readonly source: string,
  ) {}

  read(nodes: readonly SgNode[], parent: Piece | undefined): void {
    const siblings = nodes.map(toSibling).filter(({ kind }) => kind !== 'empty_statement');
    this.check(siblings, parent);
    let above: Sibling[] = [];
    for (let at = 0; at < siblings.length; at++) {
      const [sibling, next] = [siblings[at], siblings[at + 1]];
      if (!sibling) break;
      if (DECORATOR.test(sibling.kind)) above.push(sibling);
      else if (!isComment(sibling.kind)) {
        const trailing = next && isComment(next.kind) && next.line === sibling.endLine ? [next] : [];
        at += trailing.length;
        this.add(above, sibling, trailing, parent);
        above = [];
      } else if (governsFile(this.textOf([sibling])) || !next || next.line > sibling.endLine + 1) {
        this.addLoose([...above, sibling], parent);
        above = [];
      } else above.push(sibling);
    }
    this.addLoose(above, parent);
  }

  private add(above: Sibling[], main: Sibling, trailing: Sibling[], parent: Piece | undefined): void {
    // A comment over an import is most often the file's header.
    if (/^(import|package)_/.test(main.kind) && !holdsDirective(this.textOf(above)))
      this.addLoose(above.splice(0), parent);
    const all = [...above, main, ...trailing];
    const { start, line } = above[0] ?? main;
    const key = digestOf([
      ...[this.language, parent?.role ?? '', main.kind, this.indentOf(main) ?? '', this.textOf(all)],
      ...marginsOf(this.source, start, (trailing[0] ?? main).end),
    ]);
    const known = definitions.get(key);
    if (known) {
      for (const piece of moved(known, line + 1, parent)) this.pieces.push(piece);
      return;
    }

    const members = membersOf(main.node);
    const piece = {
      ...this.gistOf(all, members),
      ...purposeOf(main.node, parent?.role),
      line: line + 1,
      parent,
    };
    const at = this.pieces.push(piece) - 1;
    this.read(members, piece);
    definitions.set(key, this.pieces.slice(at));
  }

  private addLoose(siblings: readonly Sibling[], parent: Piece | undefined): void {
    const [first] = siblings;
    if (!first) return;
    const isProse = siblings.every(({ kind }) => isComment(kind)) && !holdsDirective(this.textOf(siblings));
    const purpose: Purpose = isProse ? { role: 'comment', declares: [] } : AMBIENT;
    this.pieces.push({ ...this.gistOf(siblings, []), ...purpose, line: first.line + 1, parent });
  }

  private gistOf(siblings: readonly Sibling[], members: readonly SgNode[]): Gist {
    const [first, last] = [members[0], members.at(-1)];
    const hole = first && last ? { start: first.range().start, end: last.range().end } : undefined;
    const nodes = siblings.map(({ node }) => node);
    return gistOf(
      copySyntax(nodes, this.source, hole),
      DIALECTS[this.language],
      this.source,
      siblings[0]?.line ?? 0,
    );
  }

  /** No code may fall between the pieces, and Python's must line up. */
  private check(siblings: readonly Sibling[], parent: Piece | undefined): void {
    const edges = siblings.flatMap(({ start, end }) => [start, end]);
    const gaps = parent ? edges.slice(1, -1) : [0, ...edges, this.source.length];
    for (let at = 0; at < gaps.length; at += 2) {
      if (!BETWEEN_PIECES.test(this.source.slice(gaps[at], gaps[at + 1]))) throw new Unsound();
    }
    if (this.language !== 'python' || parent?.role === 'import') return;
    const indents = siblings.flatMap((one) => (isComment(one.kind) ? [] : (this.indentOf(one) ?? [])));
    if (new Set(parent ? indents : ['', ...indents]).size > 1) throw new Unsound();
  }

  private indentOf({ start }: Sibling): string | undefined {
    if (this.language !== 'python') return undefined;
    const before = lineBefore(this.source, start);
    return before.trim() ? undefined : before;
  }

  private textOf(siblings: readonly Sibling[]): string {
    return this.source.slice(siblings[0]?.start ?? 0, siblings.at(-1)?.end ?? 0);
  }
}

/** Copies a piece, and the members that follow it, to another place. */
function moved(pieces: readonly Piece[], line: number, parent: Piece | undefined): Piece[] {
  const shift = line - (pieces[0]?.line ?? 0);
  const copies = new Map<Piece | undefined, Piece>();
  for (const piece of pieces)
    copies.set(piece, { ...piece, line: piece.line + shift, parent: copies.get(piece.parent) ?? parent });
  return [...copies.values()];
}

function toSibling(node: SgNode): Sibling {
  const { start, end } = node.range();
  const endLine = end.column === 0 ? end.line - 1 : end.line;
  return { node, kind: String(node.kind()), start: start.index, end: end.index, line: start.line, endLine };
}
