import {
  isLesson,
  type Evidence,
  type HistoryEntry,
  type Lesson,
  type MemoryRecord,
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
  return revision(id, 'retired', note, (memory) =>
    memory.status === 'active' && when(memory) ? { ...memory, status: 'retired' } : undefined,
  );
}

export function restore(id: string, note: Note, when: (memory: MemoryRecord) => boolean = () => true): Draft {
  return revision(id, 'restored', note, (memory) =>
    memory.status !== 'active' && when(memory)
      ? { ...memory, status: 'active', replacedBy: undefined, objections: [], judged: undefined }
      : undefined,
  );
}

/** A person teaches it again, so it is in force as of now, and is compared with the other lessons once more. */
export function reaffirm(id: string, note: Note): Draft {
  const affirmedAt = new Date().toISOString();
  return revision(id, 'restored', note, (memory) =>
    memory.status !== 'active' && isLesson(memory)
      ? {
          ...memory,
          status: 'active',
          replacedBy: undefined,
          objections: [],
          judged: undefined,
          distilled: false,
          affirmedAt,
        }
      : undefined,
  );
}

export function retiredFor({ status, history }: MemoryRecord, reason: string): boolean {
  return status === 'retired' && history.findLast(({ action }) => action === 'retired')?.reason === reason;
}

export function lostItsSource(memory: MemoryRecord): boolean {
  return retiredFor(memory, SOURCE_DROPPED);
}

export function replace(id: string, status: 'superseded' | 'merged', replacedBy: string, note: Note): Draft {
  return revision(id, status, note, (memory) =>
    memory.status === 'active' ? { ...memory, status, replacedBy } : undefined,
  );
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
