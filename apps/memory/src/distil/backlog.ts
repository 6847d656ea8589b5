import { isLesson, type Lesson, type Memory, type MemoryRecord } from '@precedent/contracts';
import { present } from '../store/present.js';
import { isVerdict } from '../store/verdict-record.js';

const BATCH = { items: 12, characters: 24_000 };
const LESSONS_PER_BATCH = 8;
const TEXT_CHARACTERS = 6000;
const CODE_CHARACTERS = 800;

/**
 * Material that may hold a lesson, and that no model has read. Never a rejection: as a rule or a decision, its reason
 * would reach the search for bugs and could supersede the team's own rule, with nothing listed as withheld.
 */
export function awaitsReading(memory: MemoryRecord): boolean {
  if (memory.status !== 'active' || memory.distilled) return false;
  return !isLesson(memory) && !(memory.kind === 'change' && memory.partOf);
}

/** A lesson that has not been compared with the others. Only people lift a verdict. */
export function awaitsRelating(memory: MemoryRecord): memory is Lesson {
  return isLesson(memory) && !isVerdict(memory) && memory.status === 'active' && !memory.distilled;
}

/** Oldest first, with the sections of a document side by side. */
function inReadingOrder<T extends MemoryRecord>(memories: readonly T[]): T[] {
  const placeOf = (memory: T): string => `${memory.createdAt} ${memory.title ?? ''} ${memory.id}`;
  return memories.toSorted((a, b) => placeOf(a).localeCompare(placeOf(b)));
}

export function readingBatches(material: readonly MemoryRecord[]): MemoryRecord[][] {
  const batches: MemoryRecord[][] = [];
  let characters = Infinity;
  for (const memory of inReadingOrder(material)) {
    const { text, code = '' } = forModel(memory);
    characters += text.length + code.length;
    if (characters > BATCH.characters || batches.at(-1)?.length === BATCH.items) {
      batches.push([]);
      characters = text.length + code.length;
    }
    batches.at(-1)?.push(memory);
  }
  return batches;
}

export function relatingBatches(lessons: readonly Lesson[]): Lesson[][] {
  return [...Map.groupBy(inReadingOrder(lessons), (_, at) => Math.floor(at / LESSONS_PER_BATCH)).values()];
}

/** Speakers become roles, so that no lesson can hold a person's name. A long text keeps its start and end. */
export function forModel(memory: MemoryRecord): Memory {
  const shown = present('-', memory.kind === 'thread' ? withRoles(memory) : memory);
  const { text } = shown;
  const half = TEXT_CHARACTERS / 2;
  return {
    ...shown,
    text:
      text.length > TEXT_CHARACTERS ? `${text.slice(0, half)} […] ${text.slice(-half)}`.toWellFormed() : text,
    code: shown.code?.slice(-CODE_CHARACTERS).toWellFormed(),
    by: undefined,
    evidence: [],
    history: [],
  };
}

function withRoles(thread: Extract<MemoryRecord, { kind: 'thread' }>): MemoryRecord {
  const others = [...new Set(thread.comments.map(({ author }) => author))].filter(
    (name) => name !== thread.author,
  );
  const roleOf = (name: string | undefined): string =>
    name !== undefined && name === thread.author ? 'Author' : `Speaker ${others.indexOf(name) + 1}`;
  const names = [thread.author, ...others].filter((name) => name !== undefined);
  const comments = thread.comments.map(({ author, body }) => ({
    author: roleOf(author),
    body: names.reduce((text, name) => text.replaceAll(`@${name}`, roleOf(name)), body),
  }));
  return { ...thread, comments };
}
