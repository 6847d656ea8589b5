import type { Finding, Severity, Withheld } from '@precedent/contracts';
import { rankOf, toFacts, toFinding, type Candidate, type Identified } from '../grounding/candidate.js';
import type { TeamMemory } from '../recall/team-memory.js';
import type { Journal } from './journal.js';

export function atLeast(minimum: Severity, candidates: readonly Candidate[], journal: Journal): Candidate[] {
  const kept = candidates.filter(({ severity }) => rankOf(severity) <= rankOf(minimum));
  journal.dropped('below-minimum', candidates.length - kept.length);
  return kept;
}

/** Parts the findings to raise from those that the team has rejected. */
export async function screen(
  candidates: readonly Identified[],
  memory: TeamMemory | undefined,
): Promise<{ findings: Finding[]; withheld: Withheld[] }> {
  const rejections = (await memory?.rejections(candidates.map(toFacts))) ?? [];
  const findings: Finding[] = [];
  const withheld: Withheld[] = [];
  for (const candidate of candidates) {
    const { id, title, path, line } = candidate;
    const rejection = rejections.find(({ findingId }) => findingId === id);
    if (rejection) withheld.push({ title, ...rejection, path, line });
    else findings.push(toFinding(candidate));
  }
  return { findings, withheld };
}
