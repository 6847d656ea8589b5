import { digest, LessonKind, type MemoryKind } from '@precedent/contracts';

/** The first letter of an id. Records are kept by shelf, so that each can be listed without the others. */
export const SHELVES = { material: 'm', lessons: 'l', rejections: 'r' } as const;
export type Shelf = (typeof SHELVES)[keyof typeof SHELVES];

/** An id comes from what the memory is of, so storing something twice lands on one record. */
export function memoryId(kind: MemoryKind, identity: readonly unknown[]): string {
  const lessons = kind === 'rejection' ? SHELVES.rejections : SHELVES.lessons;
  return `${LessonKind.safeParse(kind).success ? lessons : SHELVES.material}-${digest(identity, 16)}`;
}

export function importedId(kind: MemoryKind, sourceId: string): string {
  return memoryId(kind, ['source', sourceId]);
}

export function verdictId(kind: 'rejection' | 'acceptance', findingId: string): string {
  return memoryId(kind, ['finding', findingId]);
}
