import type { SgNode } from '@ast-grep/napi';
import { languageOf } from '../language.js';
import type { Definition } from './definition.js';
import type { Grammar } from './grammar.js';
import { GRAMMARS } from './grammars/index.js';
import { parse } from './parser.js';
import { preambleLines } from './preamble.js';

const MAX_NAME_LENGTH = 120;

/**
 * A file's definitions in the order that they start, the outer before the inner. A file with syntax
 * errors gives those that still parse, and any other text gives none.
 */
export async function outline(path: string, lines: readonly string[]): Promise<Definition[]> {
  const language = languageOf(path);
  if (!language) return [];
  // Where no native parser loads, the file is still reviewed in full, by hunk.
  const root = await parse(language, `${lines.join('\n')}\n`).catch(() => undefined);
  return root ? definitionsIn(root, GRAMMARS[language], lines) : [];
}

function definitionsIn(root: SgNode, grammar: Grammar, lines: readonly string[]): Definition[] {
  const preamble = preambleLines(findAll(root, [...grammar.decorators, ...grammar.comments]), grammar, lines);
  const definitions: Definition[] = [];
  const open: { symbol: string; endIndex: number }[] = [];

  for (const node of findAll(root, Object.keys({ ...grammar.functions, ...grammar.classes }))) {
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

function findAll(root: SgNode, kinds: readonly string[]): SgNode[] {
  return root.findAll({ rule: { any: kinds.map((kind) => ({ kind })) } });
}

function tidy(name: string): string {
  const oneLine = name.replace(/\s+/g, ' ');
  return oneLine.length > MAX_NAME_LENGTH ? `${oneLine.slice(0, MAX_NAME_LENGTH).toWellFormed()}…` : oneLine;
}
