import {
  isLesson,
  type LessonKind,
  type Memory,
  type MemoryRecord,
  type Playbook,
} from '@precedent/contracts';
import { awaitsReading } from '../distil/backlog.js';
import { lastSaid } from '../life-cycle/transitions.js';
import { present } from '../store/present.js';
import { isVerdict, mayBeGeneral } from '../store/verdict-record.js';

/** Needs no model, so it says nothing that the memory does not. */
export function playbookOf(scope: string, memories: readonly MemoryRecord[]): Playbook {
  const lessons = memories
    .filter(isLesson)
    .filter((lesson) => lesson.kind !== 'rejection' || mayBeGeneral(lesson))
    .sort(
      (a, b) =>
        b.evidence.length - a.evidence.length ||
        lastSaid(b).localeCompare(lastSaid(a)) ||
        a.id.localeCompare(b.id),
    );
  const inForce = (kind: LessonKind): Memory[] =>
    lessons
      .filter((lesson) => lesson.kind === kind && lesson.status === 'active')
      .map((lesson) => present(scope, lesson));
  return {
    scope,
    conventions: inForce('rule'),
    decisions: inForce('decision'),
    rejections: inForce('rejection'),
    bugs: inForce('bug'),
    incidents: inForce('incident'),
    superseded: lessons
      .filter(({ status }) => status === 'superseded')
      .map((lesson) => present(scope, lesson)),
    undistilled: memories.filter((memory) => awaitsReading(memory) && !isVerdict(memory)).length,
  };
}
