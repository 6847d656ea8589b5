import { repeatsRuleFile, type Lesson } from '@precedent/contracts';

/** Whether a person taught, reworded or approved this very lesson. */
export function isByHand({ affirmedAt, evidence }: Lesson): boolean {
  return affirmedAt !== undefined || evidence.some(({ memoryId, sourceId }) => !memoryId && !sourceId);
}

/** Whether it only repeats a file that a review reads for itself, and no person has since made it their own. */
export function isFromRuleFile(lesson: Lesson): boolean {
  return !isByHand(lesson) && repeatsRuleFile(lesson);
}
