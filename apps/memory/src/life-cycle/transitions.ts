import {
  isLesson,
  type Evidence,
  type HistoryEntry,
  type Lesson,
  type MemoryRecord,
  type MemoryStatus,
} from '@precedent/contracts';
import type { Draft, Note } from '../store/draft.js';

/** A memory retires once this many findings that cite it are rejected, with none accepted in between. */
export const MAX_OBJECTIONS = 3;

/** A memory that retired for this reason comes back with its source. */
export const SOURCE_DROPPED = 'Its source no longer says it.';

type Change = (memory: MemoryRecord) => MemoryRecord | undefined;

export function revision(id: string, action: HistoryEntry['action'], note: Note, change: Change): Draft {
  return { id, note: { ...note, action }, apply: (current) => current && change(current) };
}

export function bookkeeping(id: string, change: Change): Draft {
  return { id, note: null, apply: (current) => current && change(current) };
}

export function retire(id: string, note: Note, when: (memory: MemoryRecord) => boolean = () => true): Draft {
  return revision(id, 'retired', note, (memory) => (when(memory) ? ended(memory, 'retired') : undefined));
}

/** A lesson that ended as a proposal comes back as one. */
export function restore(id: string, note: Note, when: (memory: MemoryRecord) => boolean = () => true): Draft {
  const now = new Date().toISOString();
  return revision(id, 'restored', note, (memory) =>
    memory.status !== 'active' && when(memory)
      ? { ...broughtBack(memory, now), status: memory.wasProposed ? 'proposed' : 'active' }
      : undefined,
  );
}

/** A person teaches it again, so it is in force as of now, and is compared with the other lessons once more. */
export function reaffirm(id: string, note: Note): Draft {
  const affirmedAt = new Date().toISOString();
  return revision(id, 'restored', note, (memory) =>
    memory.status !== 'active' && isLesson(memory)
      ? { ...broughtBack(memory, affirmedAt), distilled: false, affirmedAt }
      : undefined,
  );
}

/** A teacher says yes to a proposal, so it is in force as of now, and is compared with the other lessons. */
export function approve(id: string, note: Note): Draft {
  const affirmedAt = new Date().toISOString();
  return revision(id, 'approved', note, (memory) =>
    memory.status === 'proposed' && isLesson(memory)
      ? { ...memory, status: 'active', distilled: false, affirmedAt }
      : undefined,
  );
}

export function dismiss(id: string, note: Note): Draft {
  return revision(id, 'dismissed', note, (memory) =>
    memory.status === 'proposed' ? { ...memory, status: 'retired' } : undefined,
  );
}

function ended(memory: MemoryRecord, status: MemoryStatus, replacedBy?: string): MemoryRecord | undefined {
  if (memory.status === 'proposed') return { ...memory, status, replacedBy, wasProposed: true };
  return memory.status === 'active' ? { ...memory, status, replacedBy } : undefined;
}

function broughtBack<T extends MemoryRecord>(memory: T, restoredAt: string): T {
  const cleared = { replacedBy: undefined, wasProposed: undefined, objections: [], judged: undefined };
  return { ...memory, ...cleared, status: 'active', restoredAt };
}

/** The entry of its history that retired it, while it is retired. */
function retirementOf({ status, history }: MemoryRecord): HistoryEntry | undefined {
  if (status !== 'retired') return undefined;
  return history.findLast(({ action }) => action === 'retired' || action === 'dismissed');
}

export function retiredFor(memory: MemoryRecord, reason: string): boolean {
  return retirementOf(memory)?.reason === reason;
}

export function wasDismissed(memory: MemoryRecord): boolean {
  return retirementOf(memory)?.action === 'dismissed';
}

export function lostItsSource(memory: MemoryRecord): boolean {
  return retiredFor(memory, SOURCE_DROPPED);
}

export function replace(id: string, status: 'superseded' | 'merged', replacedBy: string, note: Note): Draft {
  return revision(id, status, note, (memory) => ended(memory, status, replacedBy));
}

/** Adds the evidence that the lesson does not cite yet. */
export function confirm(id: string, evidence: readonly Evidence[], note: Note): Draft {
  return revision(id, 'confirmed', note, (memory) =>
    isLesson(memory) ? { ...memory, evidence: joinEvidence(memory.evidence, evidence) } : undefined,
  );
}

export function joinEvidence(known: readonly Evidence[], more: readonly Evidence[]): Evidence[] {
  const occasionOf = ({ memoryId, sourceId, url, pr, by }: Evidence): string =>
    String(memoryId ?? sourceId ?? url ?? pr ?? by);
  const occasions = Map.groupBy([...known, ...more], occasionOf);
  return [...occasions.values()].flatMap((same) => same.slice(0, 1));
}

/** When the team last said it. An accepted finding only repeats what the bot was told, and does not count. */
export function lastSaid({ createdAt, affirmedAt, evidence }: Lesson): string {
  return evidence.reduce(
    (latest, { at, findingId }) => (at > latest && !findingId ? at : latest),
    affirmedAt ?? createdAt,
  );
}

export function evidenceFrom(material: MemoryRecord): Evidence {
  const { id: memoryId, pr, url, path, by, author, createdAt: at } = material;
  const findingId = material.kind === 'acceptance' ? material.findingId : undefined;
  return {
    memoryId,
    findingId,
    pr,
    url,
    path: material.kind === 'document' ? material.document : path,
    by,
    author,
    at,
  };
}
