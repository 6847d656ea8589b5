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
  /** As `code`, but no white space is left inside a string, where it is more than layout. */
  readonly shape: string;
}

export function mask(root: SyntaxNode, text: string, { comments, literals }: Syntax): MaskedText {
  const masked = { code: '', bare: '', shape: '' };
  let at = 0;
  const keepUpTo = (end: number): void => {
    const kept = text.slice(at, end);
    masked.code += kept;
    masked.bare += kept;
    masked.shape += kept;
  };
  for (const node of root.findAll({ rule: { any: [comments, anyOf(...literals)] } })) {
    const { start, end } = node.range();
    if (start.index < at) continue;
    keepUpTo(start.index);
    at = end.index;
    const own = text.slice(start.index, at);
    const blank = ' '.repeat(own.length);
    const counts = literals.includes(kindOf(node)) || own.startsWith(DIRECTIVE);
    masked.code += counts ? own : blank;
    masked.bare += blank;
    masked.shape += counts
      ? own.replaceAll(' ', '\x01').replaceAll('\n', '\x02').replaceAll('\t', '\x03')
      : blank;
  }
  keepUpTo(text.length);
  return masked;
}
