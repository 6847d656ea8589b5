import { LessonKind, type Finding, type Memory } from '@precedent/contracts';
import type { MemoryLabels } from '../recall/precedents.js';
import { section } from './briefing.js';
import { fence, showMemory, showWhole } from './untrusted.js';

type Drafted = Omit<Finding, 'id'> & { readonly quote: string };

/** For a verifier, the memories that the findings cite. Only what was said in passing is cut short. */
export function citedSection(cited: readonly Memory[], labels: MemoryLabels): string {
  const show = (memory: Memory): string =>
    (LessonKind.safeParse(memory.kind).success ? showWhole : showMemory)(labels.labelOf(memory), memory);
  return section('What the findings cite', cited.map(show));
}

export function findingsSection(heading: string, findings: readonly Drafted[], labels: MemoryLabels): string {
  const listed = findings.map((finding, at) => {
    const { path, side, line, quote, category, title, impact, fix, citations, convention } = finding;
    const cited = labels.given.filter(({ id }) => citations.some(({ memoryId }) => memoryId === id));
    const cites = cited.map((memory) => labels.labelOf(memory)).join(', ') || undefined;
    return fence(
      { finding: `F${at + 1}`, is: convention ? 'remark' : 'fault', path, side, line, category, cites },
      [quote, title, impact, fix].join('\n\n'),
    );
  });
  return section(heading, listed);
}
