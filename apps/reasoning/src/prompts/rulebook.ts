import type { Rule, Rulebook } from '@precedent/contracts';
import { MemoryLabels } from '../recall/precedents.js';
import { section } from './briefing.js';
import { fence, memoryBody } from './untrusted.js';

/** The rules take the first labels, so that their part of the prompt is the same in every call. */
export function labelsWith({ rules }: Rulebook): MemoryLabels {
  const labels = new MemoryLabels();
  for (const rule of rules) labels.labelOf(rule);
  return labels;
}

/** A system prompt is the prefix that providers cache, so the rulebook ends it. */
export function withRulebook(system: string, rulebook: Rulebook): string {
  const labels = labelsWith(rulebook);
  const rules = rulebook.rules.map((rule) => showRule(labels.labelOf(rule), rule));
  return [system, section('The rulebook', rules)].filter(Boolean).join('\n');
}

function showRule(label: string, rule: Rule): string {
  const { kind, document, appliesTo, evidence, path } = rule;
  const only = appliesTo.length > 0 ? appliesTo.join(', ') : undefined;
  const timesAsked = evidence.filter(({ memoryId }) => memoryId !== undefined).length || undefined;
  return fence(
    { memory: label, kind, writtenIn: document, only, about: only ? undefined : path, timesAsked },
    memoryBody({ ...rule, code: undefined }),
  );
}
