import { isLesson, type CodeFates, type Fate, type Lesson } from '@precedent/contracts';
import { MOVED } from '../distil/rewording.js';
import { plainPath } from '../indexing/documents.js';
import { restore, retire, retiredFor, revision } from '../life-cycle/transitions.js';
import { isFolderOrPattern } from '../recall/memory-paths.js';
import type { Draft } from '../store/draft.js';
import { checkOf, wordsDigest } from '../store/lesson-check.js';

const BY = 'precedent';
const CODE_GONE = 'The code that it is about is gone from the default branch.';
const CODE_BACK = 'The code that it is about is back.';

/** The code that a lesson stands or falls with. Only people lift a rejection. */
export function namedCode(lesson: Lesson): { path?: string; helper?: string } {
  const stands = lesson.status === 'active' || lesson.status === 'proposed';
  if (lesson.kind === 'rejection' || !(stands || retiredFor(lesson, CODE_GONE))) return {};
  const path = plainPath(lesson);
  // A file that comes with an example is only where the lesson came up.
  const isConfined = path !== '' && (isFolderOrPattern(path) || !lesson.code);
  // Of `Money.round()`, code need spell only the last word.
  return { path: isConfined ? path : undefined, helper: lesson.helper?.match(/[\w$]+/g)?.at(-1) };
}

/** What follows for a lesson from the fates of its code. Where a fate is not known, nothing does. */
export function draftsFor(lesson: Lesson, fates: CodeFates): Draft[] {
  const { path, helper } = namedCode(lesson);
  const named: (Fate | undefined)[] = [
    ...(path === undefined ? [] : [fates.paths.find(({ name }) => name === path)]),
    ...(helper === undefined ? [] : [fates.helpers.find(({ name }) => name === helper)]),
  ];
  if (named.some((one) => one?.fate === 'gone'))
    return wasOverruled(lesson) ? [] : [retire(lesson.id, { by: BY, reason: CODE_GONE })];

  const [first] = named;
  const isBack = named.length > 0 && !named.includes(undefined) && retiredFor(lesson, CODE_GONE);
  return [
    ...(first?.fate === 'moved' ? [move(lesson, first.to)] : []),
    ...(isBack
      ? [restore(lesson.id, { by: BY, reason: CODE_BACK }, (now) => retiredFor(now, CODE_GONE))]
      : []),
  ];
}

/** Whether somebody brought it back after it had retired for this reason. */
function wasOverruled({ history }: Lesson): boolean {
  const retired = history.findLastIndex(({ reason }) => reason === CODE_GONE);
  const since = retired < 0 ? [] : history.slice(retired);
  return since.some(({ action, reason }) => action === 'restored' && reason !== CODE_BACK);
}

/** Its check moves with it. */
function move({ id, path: from }: Lesson, path: string): Draft {
  return revision(id, 'edited', { by: BY, reason: MOVED }, (memory) => {
    if (!isLesson(memory) || memory.path !== from) return undefined;
    const moved = { ...memory, path };
    const check = checkOf(memory);
    if (!check?.written) return moved;
    return { ...moved, check: { ...check, written: { ...check.written, words: wordsDigest(moved) } } };
  });
}
