import { pathCovers } from '@precedent/config';
import type { Lesson } from '@precedent/contracts';
import { confirm } from '../life-cycle/transitions.js';
import { settle, type Teaching } from '../retain/lesson-drafts.js';
import type { Draft, Note } from '../store/draft.js';
import { isRewordable, widen } from './rewording.js';

/** Whether new words may replace a lesson's own. It must then still hold wherever it did, and as firmly. */
export function widens(known: Lesson, { path, isDoubtful }: Teaching): boolean {
  const reachesAsFar =
    path === undefined || path === known.path || (known.path !== undefined && pathCovers(path, known.path));
  return isRewordable(known) && reachesAsFar && (!isDoubtful || known.status === 'proposed');
}

/** What new evidence does to a known lesson, with wider words if it has any. A doubt adds no weight to one in force. */
export function supportDrafts(known: Lesson, teaching: Teaching, note: Note): Draft[] {
  const { title = '', text, evidence, isDoubtful } = teaching;
  if (isDoubtful && known.status === 'active') return [];
  return [
    confirm(known.id, evidence, note),
    ...(text ? [widen(known, { ...teaching, title }, note.by)] : []),
    settle(known.id, teaching, note),
  ];
}
