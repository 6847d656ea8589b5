import { isLesson, type MemoryRecord } from '@precedent/contracts';
import { messagesOf } from '../checks/standing.js';
import { bookkeeping, lostItsSource, restore, revision } from '../life-cycle/transitions.js';
import type { Draft, Note } from '../store/draft.js';
import { wholeOf } from '../store/ids.js';

export interface Plan {
  readonly gone: MemoryRecord[];
  /** For the memories that stay, and pointed at those that go. */
  readonly drafts: Draft[];
}

/**
 * What goes with a memory: the other units of its change, a section's earlier versions, the twins that were merged into it, and the
 * lessons that a model worded from any of those. Whatever else supported such a lesson is distilled again.
 */
export function planForgetting(all: readonly MemoryRecord[], target: MemoryRecord, by: string): Plan {
  const isEarlierVersion = (memory: MemoryRecord): boolean =>
    memory.kind === 'document' &&
    target.kind === 'document' &&
    lostItsSource(memory) &&
    memory.document === target.document &&
    memory.title === target.title;
  const asked = new Set(
    all
      .filter((memory) => wholeOf(memory) === wholeOf(target) || isEarlierVersion(memory))
      .map(({ id }) => id),
  );
  for (const id of asked) {
    for (const twin of all) if (twin.status === 'merged' && twin.replacedBy === id) asked.add(twin.id);
  }
  const derived = all.filter((memory) => isLesson(memory) && memory.wordedFrom.some((id) => asked.has(id)));
  const derivedIds = new Set(derived.map(({ id }) => id));
  const ids = asked.union(derivedIds);

  const note: Note = { by, reason: 'A memory that it pointed at was forgotten.' };
  const drafts = all
    .filter(({ id }) => !ids.has(id))
    .flatMap((memory): Draft[] => [
      ...(ids.has(memory.replacedBy ?? '') ? [restore(memory.id, note)] : []),
      ...(memory.lessons.some((id) => ids.has(id)) ? [unlink(memory.id, ids, derivedIds)] : []),
      ...(isLesson(memory) && memory.evidence.some(({ memoryId = '' }) => ids.has(memoryId))
        ? [uncite(memory.id, ids, note)]
        : []),
    ]);
  return { gone: all.filter(({ id }) => ids.has(id)), drafts };
}

/** The passages that a review may have copied. A verdict's own words are its reason; the rest is the finding. */
export function phrasesOf(memory: MemoryRecord): string[] {
  if (memory.kind === 'thread') return [memory.title ?? '', ...memory.comments.map(({ body }) => body)];
  const reason = 'reason' in memory ? (memory.reason ?? '') : '';
  const isVerdict = memory.kind === 'acceptance' || (memory.kind === 'rejection' && memory.verdict);
  const messages = isLesson(memory) ? messagesOf(memory.check) : [];
  return isVerdict ? [reason] : [memory.title ?? '', memory.text, reason, ...messages];
}

function unlink(id: string, gone: ReadonlySet<string>, derived: ReadonlySet<string>): Draft {
  return bookkeeping(id, (memory) => ({
    ...memory,
    distilled: memory.distilled && !memory.lessons.some((lesson) => derived.has(lesson)),
    lessons: memory.lessons.filter((lesson) => !gone.has(lesson)),
  }));
}

function uncite(id: string, gone: ReadonlySet<string>, note: Note): Draft {
  return revision(id, 'redacted', note, (memory) =>
    isLesson(memory)
      ? {
          ...memory,
          evidence: memory.evidence.filter(({ memoryId = '' }) => !gone.has(memoryId)),
          // A model's check may hold the code that it was written from.
          ...(memory.check?.written?.from.some((source) => gone.has(source)) && {
            check: undefined,
            compiled: undefined,
          }),
        }
      : undefined,
  );
}
