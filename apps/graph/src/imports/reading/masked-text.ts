import type { SyntaxNode } from '@precedent/source/parser';
import { anyOf, kindOf, type Syntax } from './syntax.js';

/** Comments that a compiler obeys. */
const DIRECTIVE = '//go:';

/** Copies of a file, each as long as the file, so that a node's offsets hold in all of them. */
export interface MaskedText {
  /** Without comments. */
  readonly code: string;
  /** Without the text of strings either. */
  readonly bare: string;
  /** As `code`, but white space and semicolons are disguised where they are more than layout: in strings, and in `if (a);`. */
  readonly shape: string;
}

export function mask(root: SyntaxNode, text: string, syntax: Syntax): MaskedText {
  const { comments, literals, emptyStatement } = syntax;
  const kinds = emptyStatement === undefined ? literals : [...literals, emptyStatement];
  const masked = { code: '', bare: '', shape: '' };
  let at = 0;
  const keepUpTo = (end: number): void => {
    const kept = text.slice(at, end);
    masked.code += kept;
    masked.bare += kept;
    masked.shape += kept;
  };
  for (const node of root.findAll({ rule: { any: [comments, anyOf(...kinds)] } })) {
    const { start, end } = node.range();
    if (start.index < at) continue;
    keepUpTo(start.index);
    at = end.index;
    const own = text.slice(start.index, at);
    const blank = ' '.repeat(own.length);
    const counts = kinds.includes(kindOf(node)) || own.startsWith(DIRECTIVE);
    masked.code += counts ? own : blank;
    masked.bare += blank;
    masked.shape += counts
      ? own.replaceAll(';', '\x04').replaceAll(' ', '\x01').replaceAll('\n', '\x02').replaceAll('\t', '\x03')
      : blank;
  }
  keepUpTo(text.length);
  return masked;
}
