import { digest, type Lesson, type Offence } from '@precedent/contracts';
import { checkOf, wordsDigest } from '../store/lesson-check.js';
import { isByHand } from '../store/lesson-origin.js';

export type Step = 'write' | 'try' | 'repair';

/** What a model's answer rests on. While this stays the same, it is not asked again. */
export function inputsDigest(lesson: Lesson, offences: readonly Offence[]): string {
  return digest([wordsDigest(lesson), offences.map(({ code, suggestion }) => [code, suggestion])]);
}

/** What is left to do about a lesson's check. With no real code to test on, only a rule that a person taught gets one. */
export function nextStep(lesson: Lesson, offences: readonly Offence[]): Step | undefined {
  const isSuitable = lesson.kind !== 'rejection' && lesson.status === 'active' && lesson.distilled;
  const isWanted = offences.length > 0 || (lesson.kind === 'rule' && isByHand(lesson));
  if (!isSuitable || !isWanted) return undefined;
  const check = checkOf(lesson);
  if (check && (!check.written || ['active', 'disabled'].includes(check.status))) return undefined;
  if (check?.status === 'waiting') return 'try';
  if (lesson.needsJudgement) return undefined;
  if (lesson.compiled !== inputsDigest(lesson, offences)) return 'write';
  return check?.written?.isRepair === false ? 'repair' : undefined;
}
