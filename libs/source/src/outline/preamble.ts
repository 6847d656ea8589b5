import type { SgNode } from '@ast-grep/napi';
import { findKinds, type Grammar } from './grammar.js';

/**
 * The lines that hold nothing but decorators and comments, and so belong to whatever follows.
 * A blank line parts a comment from what follows it, but not a decorator.
 */
export function preambleLines(root: SgNode, grammar: Grammar, lines: readonly string[]): Set<number> {
  const covered = new Map<number, number>();
  const cover = (line: number, text: string): void => {
    covered.set(line, (covered.get(line) ?? 0) + inkOf(text));
  };

  const decorators = new Set(grammar.decorators.flatMap((rule) => root.findAll({ rule })));
  for (const node of [...decorators, ...findKinds(root, grammar.comments)]) {
    let line = node.range().start.line;
    for (const text of node.text().trimEnd().split('\n')) cover(++line, text);
    if (!decorators.has(node)) continue;
    while (lines[line]?.trim() === '') cover(++line, '');
  }
  return new Set(covered.keys().filter((line) => (covered.get(line) ?? 0) >= inkOf(lines[line - 1] ?? '')));
}

function inkOf(text: string): number {
  return text.replace(/\s+/g, '').length;
}
