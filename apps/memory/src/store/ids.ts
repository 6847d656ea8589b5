import { digest, shelfOf, type MemoryKind, type MemoryRecord } from '@precedent/contracts';

/** An id comes from what the memory is of, so storing something twice lands on one record. */
export function memoryId(kind: MemoryKind, identity: readonly unknown[]): string {
  return `${shelfOf(kind)}-${digest(identity, 16)}`;
}

export function importedId(kind: MemoryKind, sourceId: string): string {
  return memoryId(kind, ['source', sourceId]);
}

export function verdictId(kind: 'rejection' | 'acceptance', findingId: string): string {
  return memoryId(kind, ['finding', findingId]);
}

/** The ids that a row may have been stored under, whatever its kind. */
export function importedIds(sourceId: string): string[] {
  return (['rule', 'rejection', 'thread'] as const).map((kind) => importedId(kind, sourceId));
}

/** A sweeping change would otherwise answer every query. */
export const MAX_UNITS = 20;

export function partId(firstId: string, at: number): string {
  return memoryId('change', ['part', firstId, at]);
}

/** The ids that the further units of a change may have. */
export function partIds(firstId: string): string[] {
  return Array.from({ length: MAX_UNITS - 1 }, (_, at) => partId(firstId, at));
}

/** The id that all the units of a change have in common. Any other memory is its own whole. */
export function wholeOf(memory: MemoryRecord): string {
  return memory.kind === 'change' ? (memory.partOf ?? memory.id) : memory.id;
}
