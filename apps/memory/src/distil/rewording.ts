import { digest, isLesson, type Lesson, type Wording } from '@precedent/contracts';
import { revision } from '../life-cycle/transitions.js';
import type { Draft } from '../store/draft.js';
import { isByPerson } from '../store/lesson-check.js';

/** These tell the edits that no person made, in a lesson's history. */
const WIDENED = 'Reworded, to cover more of what the team said.';
export const MOVED = 'Its code moved, and its path follows.';

export function versionOf({ title, text, reason, path }: Lesson): string {
  return digest([title, text, reason, path], 12);
}

/** Whether its words are a model's alone: no person has written, edited, affirmed or shared them, or given them a check. */
export function isRewordable({ wordedFrom, affirmedAt, evidence, check, history }: Lesson): boolean {
  const isTouched = history.some(
    ({ action, reason }) =>
      action === 'shared' || (action === 'edited' && ![WIDENED, MOVED].includes(reason)),
  );
  const isTaught = affirmedAt !== undefined || evidence.some(({ memoryId }) => !memoryId);
  return wordedFrom.length > 0 && !isTouched && !isTaught && !isByPerson(check);
}

export type WiderWords = Wording & Pick<Lesson, 'path' | 'helper' | 'needsJudgement' | 'wordedFrom'>;

/** The lesson keeps its id, and so its verdicts. It is forgotten with the sources of its old words and of its new. */
export function widen(lesson: Lesson, words: WiderWords, model: string): Draft {
  const { title, text, reason, path, helper, needsJudgement } = words;
  return revision(lesson.id, 'edited', { by: model, reason: WIDENED }, (memory) =>
    isLesson(memory) && isRewordable(memory) && versionOf(memory) === versionOf(lesson)
      ? {
          ...memory,
          ...{ title, text, path, helper, needsJudgement },
          reason: reason ?? memory.reason,
          wordedFrom: [...new Set([...memory.wordedFrom, ...words.wordedFrom])],
        }
      : undefined,
  );
}
