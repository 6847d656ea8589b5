import type { GivenVerdict, MemoryRecord, VerdictFigures } from '@precedent/contracts';
import { shownReach } from '../store/verdict-record.js';

/** The verdict on a finding that a memory is, while it stands. A rejection from a thread is of no finding. */
export function verdictOf(memory: MemoryRecord): GivenVerdict | undefined {
  if (memory.status !== 'active' && memory.status !== 'merged') return undefined;
  const given = { memoryId: memory.id, by: memory.by, at: memory.createdAt };
  if (memory.kind === 'acceptance')
    return { ...given, verdict: 'accept', findingId: memory.findingId, reason: memory.reason };
  if (memory.kind !== 'rejection' || !memory.verdict) return undefined;
  const { verdict, reason } = memory;
  return { ...given, verdict: 'reject', findingId: verdict.finding.id, reason, reach: shownReach(memory) };
}

export function verdictsByDay(verdicts: readonly GivenVerdict[]): VerdictFigures[] {
  return [...Map.groupBy(verdicts, ({ at }) => at.slice(0, 10))]
    .map(([day, given]) => {
      const accepted = given.filter(({ verdict }) => verdict === 'accept').length;
      return { day, accepted, rejected: given.length - accepted };
    })
    .sort((a, b) => a.day.localeCompare(b.day));
}
