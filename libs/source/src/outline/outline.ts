import { hash } from 'node:crypto';
import type { SgNode } from '@ast-grep/napi';
import { LRUCache } from 'lru-cache';
import { languageOf } from '../language.js';
import type { Definition } from './definition.js';
import { findKinds, type Grammar } from './grammar.js';
import { GRAMMARS } from './grammars/index.js';
import { preambleLines } from './preamble.js';
import { recentTree } from './recent-trees.js';

const MAX_NAME_LENGTH = 120;

/** Real files take milliseconds, but code nested thousands deep would hold the process for minutes. */
const MAX_MILLISECONDS = 5000;

/** Most files of a push are as they were at the last one. */
const outlines = new LRUCache<string, Definition[]>({
  maxSize: 100_000,
  sizeCalculation: (definitions) => definitions.length + 1,
});

/**
 * A file's definitions in the order that they start, the outer before the inner. A file with syntax
 * errors gives those that still parse, and any other text gives none.
 */
export async function outline(path: string, lines: readonly string[]): Promise<Definition[]> {
  const language = languageOf(path);
  if (!language) return [];
  const text = `${lines.join('\n')}\n`;
  const key = `${language} ${hash('sha256', text)}`;
  try {
    const definitions =
      outlines.get(key) ?? definitionsIn(await recentTree(language, text), GRAMMARS[language], lines);
    outlines.set(key, definitions);
    return [...definitions];
  } catch {
    // No parser loads on this platform, or the nesting overflowed the stack. The file is still reviewed, by hunk.
    return [];
  }
}

function definitionsIn(root: SgNode, grammar: Grammar, lines: readonly string[]): Definition[] {
  const deadline = performance.now() + MAX_MILLISECONDS;
  const preamble = preambleLines(root, grammar, lines);
  const definitions: Definition[] = [];
  const open: { symbol: string; endIndex: number }[] = [];

  for (const node of findKinds(root, Object.keys({ ...grammar.functions, ...grammar.classes }))) {
    if (performance.now() > deadline) break;
    const nodeKind = String(node.kind());
    const name = (grammar.functions[nodeKind] ?? grammar.classes[nodeKind])?.(node);
    // Ruby's keywords `class` and `module` have the same kind as the definitions that they open.
    if (!name || !node.isNamed()) continue;

    const { start, end } = node.range();
    open.length = open.findLastIndex(({ endIndex }) => endIndex > start.index) + 1;
    const outer = open.at(-1);
    const symbol = outer ? `${outer.symbol}.${tidy(name)}` : tidy(name);
    open.push({ symbol, endIndex: end.index });

    let startLine = start.line + 1;
    while (preamble.has(startLine - 1)) startLine--;
    let endLine = end.column === 0 ? end.line : end.line + 1;
    while (endLine > startLine && !lines[endLine - 1]?.trim()) endLine--;
    definitions.push({
      kind: nodeKind in grammar.functions ? 'function' : 'class',
      symbol,
      startLine,
      endLine,
    });
  }
  return definitions;
}

function tidy(name: string): string {
  const oneLine = name.replace(/\s+/g, ' ');
  return oneLine.length > MAX_NAME_LENGTH ? `${oneLine.slice(0, MAX_NAME_LENGTH).toWellFormed()}…` : oneLine;
}
