import { isLesson, repeatsRuleFile, type Lesson, type MemoryRecord } from '@precedent/contracts';
import { isVerdict } from '../store/verdict-record.js';

/**
 * Material that may hold a lesson, and that no model has read. Never a rejection: as a rule or a decision, its reason
 * would reach the search for bugs and could supersede the team's own rule, with nothing listed as withheld.
 */
export function awaitsReading(memory: MemoryRecord): boolean {
  if (memory.status !== 'active' || memory.distilled) return false;
  // A review reads rule files from its own base commit. A lesson from one would go stale.
  if (memory.kind === 'document') return !repeatsRuleFile(memory);
  return !isLesson(memory) && !(memory.kind === 'change' && memory.partOf);
}

/** A lesson that has not been compared with the others. Only people lift a verdict. */
export function awaitsRelating(memory: MemoryRecord): memory is Lesson {
  return isLesson(memory) && !isVerdict(memory) && memory.status === 'active' && !memory.distilled;
}

/** Oldest first, with the sections of a document side by side. */
export function inReadingOrder<T extends MemoryRecord>(memories: readonly T[]): T[] {
  const placeOf = (memory: T): string => `${memory.createdAt} ${memory.title ?? ''} ${memory.id}`;
  return memories.toSorted((a, b) => placeOf(a).localeCompare(placeOf(b), 'en'));
}
