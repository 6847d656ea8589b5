import { repeatsRuleFile, type RecalledMemory, type Rulebook } from '@precedent/contracts';
import type { Recalled } from './precedents.js';

/**
 * What was recalled, as the base commit has it. A lesson that a file gives too becomes that file's rule, so that it has
 * one label. A stored section of an included file, or a lesson from one, may be stale, and goes.
 */
export function asInRulebook(recalled: Recalled, { rules }: Rulebook): Recalled {
  const fromFiles = rules.filter(({ source }) => source === 'file');
  const byText = new Map(fromFiles.map((rule) => [rule.text, rule]));
  const documents = [...new Set(fromFiles.flatMap(({ document }) => document ?? []))];
  const ids = new Map<string, string>();
  const current = (memory: RecalledMemory): RecalledMemory[] => {
    if (repeatsRuleFile(memory, documents)) return [];
    const rule = byText.get(memory.text);
    if (rule?.kind !== memory.kind) return [memory];
    ids.set(memory.id, rule.id);
    // The rule's own link names the base commit, and would spoil the cache whenever that moves.
    return [{ ...memory, ...rule, url: memory.url }];
  };
  const byPath = new Map([...recalled.byPath].map(([path, memories]) => [path, memories.flatMap(current)]));
  const bySymbol = new Map(
    [...recalled.bySymbol].map(([site, known]) => [site, known.map((id) => ids.get(id) ?? id)]),
  );
  return { ...recalled, byPath, bySymbol };
}
