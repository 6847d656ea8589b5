import type { Bus } from '@precedent/bus';
import {
  GetFinding,
  GetMemory,
  hasCode,
  PATIENTLY,
  SetMemoryStatus,
  type FindingFacts,
  type InputOf,
  type OutputOf,
} from '@precedent/contracts';

/** Retires or restores a memory. An acceptance does not hold its finding, which memory needs to count verdicts again. */
export async function setStatus(
  bus: Bus,
  change: InputOf<typeof SetMemoryStatus>,
): Promise<OutputOf<typeof SetMemoryStatus>> {
  const { kind, findingId } = await bus.request(GetMemory, { scope: change.scope, id: change.id });
  const finding = kind === 'acceptance' && findingId ? await findingIfKnown(bus, findingId) : undefined;
  return bus.request(SetMemoryStatus, { ...change, finding }, PATIENTLY);
}

/** Undefined for an acceptance that was imported from an installation with other findings. */
async function findingIfKnown(bus: Bus, findingId: string): Promise<FindingFacts | undefined> {
  try {
    return (await bus.request(GetFinding, { findingId })).finding;
  } catch (error) {
    if (hasCode(error, 'not-found')) return undefined;
    throw error;
  }
}
