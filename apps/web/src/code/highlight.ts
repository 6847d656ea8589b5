import type { RootContent } from 'hast';
import { createLowlight } from 'lowlight';
import { languageOf } from './languages.js';

type TokenKind = 'keyword' | 'string' | 'number' | 'title' | 'comment' | 'plain';

export interface Token {
  text: string;
  kind: TokenKind;
}

export type Highlighter = (lines: readonly string[]) => Token[][];

const SCOPES: [TokenKind, string][] = [
  ['keyword', 'keyword name selector-tag doctag bullet'],
  ['string', 'string regexp link code'],
  ['number', 'number literal built_in type symbol meta attr attribute'],
  ['title', 'title section selector-class selector-id'],
  ['comment', 'comment quote'],
  ['plain', 'subst'],
];
const KINDS = new Map<unknown, TokenKind>(
  SCOPES.flatMap(([kind, scopes]) => scopes.split(' ').map((scope) => [`hljs-${scope}`, kind] as const)),
);

/** Grammars are regular expressions, and a minified line can keep them busy for seconds. */
const LONGEST_LINE = 500;

const lowlight = createLowlight();

export async function loadHighlighter(path: string): Promise<Highlighter | null> {
  const language = languageOf(path);
  if (!language) return null;
  if (!lowlight.registered(language.name)) lowlight.register(language.name, (await language.load()).default);
  return (lines) => {
    const isPlain = (line: string): boolean => line.length > LONGEST_LINE || line.includes('\n');
    const tree = lowlight.highlight(
      language.name,
      lines.map((line) => (isPlain(line) ? '' : line)).join('\n'),
    );
    const tokens: Token[][] = [[]];
    collect(tree.children, 'plain', tokens);
    // What is shown must be the code, whatever a grammar made of it.
    return lines.map((text, index) => {
      const line = tokens[index] ?? [];
      return line.map((token) => token.text).join('') === text ? line : [{ text, kind: 'plain' }];
    });
  };
}

function collect(nodes: readonly RootContent[], kind: TokenKind, lines: Token[][]): void {
  for (const node of nodes) {
    if (node.type === 'element') {
      const { className } = node.properties;
      collect(node.children, KINDS.get(Array.isArray(className) && className[0]) ?? kind, lines);
    } else if (node.type === 'text') {
      node.value.split('\n').forEach((text, index) => {
        if (index > 0) lines.push([]);
        if (text) lines.at(-1)?.push({ text, kind });
      });
    }
  }
}
