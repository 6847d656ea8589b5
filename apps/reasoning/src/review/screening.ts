import type { Severity, Withheld } from '@precedent/contracts';
import { rankOf, toFacts, type Candidate, type Identified } from '../grounding/candidate.js';
import type { ModelSession } from '../model/session.js';
import type { TeamMemory } from '../recall/team-memory.js';
import type { Journal } from './journal.js';
import { judge } from './judge.js';

export function atLeast(minimum: Severity, candidates: readonly Candidate[], journal: Journal): Candidate[] {
  const kept = candidates.filter(({ severity }) => rankOf(severity) <= rankOf(minimum));
  journal.dropped('below-minimum', candidates.length - kept.length);
  return kept;
}

export async function rejectedAmong(
  candidates: readonly Identified[],
  memory: TeamMemory | undefined,
  session: ModelSession | undefined,
  journal: Journal,
): Promise<Withheld[]> {
  const known = await memory?.rejections(candidates.map(toFacts));
  const { withheld = [], doubtful = [] } = known ?? {};
  const rulings = session && (await judge(doubtful, candidates, session, journal));
  const covered = doubtful.filter((doubt) => rulings?.get(doubt) ?? doubt.standsUnjudged);
  const rejections = [...withheld, ...covered];
  return candidates.flatMap(({ id, title, path, line }) => {
    const rejection = rejections.find(({ findingId }) => findingId === id);
    if (!rejection) return [];
    return { title, findingId: id, reason: rejection.reason, memoryId: rejection.memoryId, path, line };
  });
}
