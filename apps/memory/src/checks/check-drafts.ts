import { isLesson, type Check, type HistoryEntry, type Lesson } from '@precedent/contracts';
import { revision } from '../life-cycle/transitions.js';
import type { Draft, Note } from '../store/draft.js';
import { checkOf, rankOf, wordsDigest } from '../store/lesson-check.js';

/** Gives a lesson the check that `change` answers with, or leaves it as it is. */
export function revise(
  id: string,
  action: HistoryEntry['action'],
  note: Note,
  change: (check: Check | undefined, lesson: Lesson) => Check | undefined,
): Draft {
  return revision(id, action, note, (memory) => {
    const check = isLesson(memory) && change(checkOf(memory), memory);
    return check ? { ...memory, check } : undefined;
  });
}

export function write(id: string, rule: string, note: Note): Draft {
  return revise(id, 'check-written', note, (check) =>
    check?.rule === rule && check.status === 'active'
      ? undefined
      : { rule, status: 'active', reason: 'A person wrote it.', source: 'person', objections: [] },
  );
}

/** The same row again does not undo what has happened to its check since, and no row replaces a person's. */
export function importCheck(id: string, rule: string, problem: string | undefined, { by }: Note): Draft {
  const reason = problem ?? 'Its row gave it.';
  const status = problem === undefined ? 'active' : 'refused';
  return revise(id, problem === undefined ? 'check-written' : 'check-refused', { by, reason }, (check) =>
    check?.rule === rule || check?.source === 'person'
      ? undefined
      : { rule, status, reason, source: 'row', objections: [] },
  );
}

export function dropImported(id: string, sourceId: string | undefined, { by }: Note): Draft {
  return revision(id, 'check-disabled', { by, reason: 'Its row no longer has a check.' }, (memory) =>
    isLesson(memory) && memory.check?.source === 'row' && memory.sourceId === sourceId
      ? { ...memory, check: undefined }
      : undefined,
  );
}

export function enable(id: string, note: Note): Draft {
  return revise(id, 'check-enabled', note, (check) =>
    check && check.status !== 'active'
      ? {
          rule: check.rule,
          status: 'active',
          reason: note.reason,
          source: check.source === 'row' ? 'row' : 'person',
          objections: [],
        }
      : undefined,
  );
}

export function disable(id: string, note: Note): Draft {
  return revise(id, 'check-disabled', note, (check) =>
    check && (check.status !== 'disabled' || check.byRejections)
      ? { ...check, status: 'disabled', reason: note.reason, byRejections: undefined }
      : undefined,
  );
}

/** The better of two duplicates' checks stays in force. */
export function inherit(kept: Lesson, duplicate: Lesson, by: string): Draft[] {
  const check = checkOf(duplicate);
  if (!check || rankOf(duplicate) <= rankOf(kept)) return [];
  const note = { by, reason: `It takes over the check of ${duplicate.id}.` };
  return [
    revise(kept.id, 'check-written', note, (_, lesson) => ({
      ...check,
      written: check.written && { ...check.written, words: wordsDigest(lesson) },
    })),
  ];
}
