import { hash } from 'node:crypto';
import { wordsOfComment } from './comments.js';
import type { Dialect } from './dialect.js';
import { isComment, leavesOf, type Syntax } from './syntax.js';
import { writesIn } from './writes.js';

/** What some code says, however it is laid out and wherever it stands. */
export interface Gist {
  readonly digest: string;
  /** The first and last line of each token, counted from the code's first line. Equal digests have as many. */
  readonly starts: readonly number[];
  readonly ends: readonly number[];
  readonly names: readonly string[];
  /** Those of them that may mean a member of some object: after a dot, in a pattern or in a string. */
  readonly members: ReadonlySet<string>;
  /** The fields, and the other names, that it assigns to or mutates. */
  readonly fieldsSet: readonly string[];
  readonly namesSet: readonly string[];
  /** Whether it holds a relative path, and so means something else in another folder. */
  readonly isRelative: boolean;
}

const WORD = /[\p{L}_][\p{L}\p{N}_]*/gu;
/** Go's `json:"name"` says how a field is spelled elsewhere. */
const STRUCT_TAG = /^`\w+:"[^`]*"`$/;
const RELATIVE = /^["'`]\.\.?(\/|$)/;

export function wordsIn(text: string): string[] {
  return text.match(WORD) ?? [];
}

export function digestOf(parts: readonly string[]): string {
  return hash('sha256', JSON.stringify(parts), 'base64url').slice(0, 22);
}

/** The tokens, inside the kinds of the nodes that group them: the shape is what makes blocks and precedence count. */
export function gistOf(nodes: readonly Syntax[], dialect: Dialect, source: string, firstLine: number): Gist {
  const leaves = leavesOf(nodes);
  const code = leaves.filter(({ kind }) => !isComment(kind));
  const marks = dialect.layout?.(code, source);
  const shape: string[] = [];
  const tokens: Syntax[] = [];

  const write = (node: Syntax, parent: Syntax | undefined): void => {
    if (node.children.length === 0) {
      const spelling = dialect.spell?.(node, parent) ?? node.text;
      shape.push(`${marks?.get(node) ?? ''} ${spelling}`);
      tokens.push(node);
      return;
    }
    const children = node.children.filter(({ kind }) => !isComment(kind));
    const kept = dialect.kept(children, node, parent);
    if (kept.length > 1) shape.push(dialect.synonyms?.[node.kind] ?? node.kind);
    // Redundant parentheses are not there for what they hold, either.
    const above = kept.length === 1 && node.kind === 'parenthesized_expression' ? parent : node;
    for (const child of kept) write(child, above);
    if (kept.length > 1) shape.push('');
  };
  for (const node of nodes) if (!isComment(node.kind)) write(node, undefined);

  // A comment is placed by the tokens before it, since the node that it falls in depends on optional ones.
  const placed = [...tokens];
  let before = 0;
  for (const comment of leaves.filter(({ kind }) => isComment(kind))) {
    while ((tokens[before]?.start ?? Infinity) < comment.start) before++;
    for (const word of wordsOfComment(comment, tokens, source)) {
      shape.push(`#${before} ${word}`);
      placed.push(comment);
    }
  }
  return {
    digest: digestOf(shape),
    starts: placed.map(({ line }) => line - firstLine),
    ends: placed.map(({ endLine }) => endLine - firstLine),
    ...usesIn(nodes, code),
  };
}

function usesIn(nodes: readonly Syntax[], code: readonly Syntax[]): Omit<Gist, 'digest' | 'starts' | 'ends'> {
  const [names, members] = [new Set<string>(), new Set<string>()];
  let isRelative = false;
  code.forEach((leaf, at) => {
    isRelative ||= leaf.text === '.' ? code[at - 1]?.text === 'from' : RELATIVE.test(leaf.text);
    for (const word of namesIn(leaf)) names.add(word);
    if (mayBeMember(leaf, code[at - 1], code[at + 1])) for (const word of namesIn(leaf)) members.add(word);
  });

  const [fields, bare] = [new Set<string>(), new Set<string>()];
  for (const { name, isField, isMutation } of writesIn(nodes, code)) {
    for (const word of wordsIn(name.text)) {
      if (!isField) bare.add(word);
      // After `const { rows } = this` or `rows = self.rows`, the bare name is the field.
      if (isField || (isMutation && members.has(word))) fields.add(word);
    }
  }
  return { names: [...names], members, fieldsSet: [...fields], namesSet: [...bare], isRelative };
}

/** A string names something when it is one word or path, or interpolates. A sentence does not. */
function namesIn({ kind, text }: Syntax): string[] {
  const isSentence = /string|text/.test(kind) && text.includes(' ') && !/[${]/.test(text);
  return isSentence ? [] : wordsIn(text);
}

function mayBeMember({ kind, text }: Syntax, before: Syntax | undefined, after: Syntax | undefined): boolean {
  const isKey = kind === 'property_identifier' && after?.text === ':';
  if (isKey || before?.text === '.' || before?.text === '?.') return true;
  return /string|pattern/.test(kind) && !STRUCT_TAG.test(text);
}
