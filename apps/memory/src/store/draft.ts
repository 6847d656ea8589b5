import { MemoryRecord, type HistoryEntry } from '@precedent/contracts';

/** Who changes a memory, and why. It names other memories by id, and never quotes one. */
export type Note = Pick<HistoryEntry, 'by' | 'reason'>;

/** Signs a change that no person or model made. */
export const PRECEDENT = 'Precedent';

export const noteOf = (by: string | undefined, reason: string): Note => ({ by: by ?? 'unknown', reason });

/** A change to one memory. */
export interface Draft {
  readonly id: string;
  /** What enters its history. Null for bookkeeping, which changes nothing that the memory says. */
  readonly note: (Note & Pick<HistoryEntry, 'action'>) | null;
  /** What the memory should become, or undefined to leave it. Pure, since it may be applied more than once. */
  apply(current: MemoryRecord | undefined): MemoryRecord | undefined;
}

type LifeCycleFields = Pick<
  MemoryRecord,
  | 'status'
  | 'replacedBy'
  | 'distilled'
  | 'lessons'
  | 'objections'
  | 'judged'
  | 'outcomes'
  | 'restoredAt'
  | 'wasProposed'
  | 'history'
>;

/** What has happened to a memory so far, for a draft that rewrites the rest of it. */
export function lifeCycleOf(current: MemoryRecord | undefined): LifeCycleFields {
  if (!current) return { status: 'active', distilled: false, lessons: [], objections: [], history: [] };
  const { status, replacedBy, wasProposed, distilled, lessons, history } = current;
  const { objections, judged, outcomes, restoredAt } = current;
  return {
    status,
    replacedBy,
    wasProposed,
    distilled,
    lessons,
    history,
    objections,
    judged,
    outcomes,
    restoredAt,
  };
}

/** Gives `current` itself when the draft changes nothing. Any other change is written into the history. */
export function applied(
  draft: Draft,
  current: MemoryRecord | undefined,
  at: string,
): MemoryRecord | undefined {
  const next = draft.apply(current);
  // Parsing puts the fields in one order.
  if (!next || JSON.stringify(current) === JSON.stringify(MemoryRecord.parse(next))) return current;
  if (!draft.note) return next;
  const action = current ? draft.note.action : 'added';
  const distilled = next.distilled && action !== 'edited';
  return { ...next, distilled, history: [...next.history, { ...draft.note, action, at }] };
}
