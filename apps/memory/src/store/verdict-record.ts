import type { MemoryRecord, Reach, Rejection } from '@precedent/contracts';

/** A memory that is a person's verdict on a finding. A rejection from a thread is of no finding. */
export type VerdictRecord =
  Extract<MemoryRecord, { kind: 'acceptance' }> | (Rejection & Required<Pick<Rejection, 'verdict'>>);

export function isVerdict(memory: MemoryRecord): memory is VerdictRecord {
  return memory.kind === 'acceptance' || (memory.kind === 'rejection' && memory.verdict !== undefined);
}

export function findingIdOf(memory: VerdictRecord): string {
  return memory.kind === 'acceptance' ? memory.findingId : memory.verdict.finding.id;
}

/** Such as "Rejected by ana on 2026-03-01: The proxy retries." */
export function describeVerdict({ kind, by, createdAt, reason }: VerdictRecord | Rejection): string {
  const done = kind === 'rejection' ? 'Rejected' : 'Accepted';
  return `${done}${by ? ` by ${by}` : ''} on ${createdAt.slice(0, 10)}${reason ? `: ${reason}` : '.'}`;
}

/** Whether a rejection can hold beyond its own code. With neither a reason nor a chosen reach, nothing says that it does. */
export function mayBeGeneral({ reach, reason }: Rejection): boolean {
  return reach === 'kind' || (reach === undefined && reason !== undefined);
}

/** Undefined where it holds as far as its reason does. */
export function shownReach(rejection: Rejection): Reach | undefined {
  return mayBeGeneral(rejection) ? rejection.reach : 'once';
}
