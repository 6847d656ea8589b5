import {
  ERASED_WORDS,
  FORGOTTEN,
  isLesson,
  titleDigest,
  type ErasedFinding,
  type FindingWords,
  type MemoryRecord,
} from '@precedent/contracts';
import { bookkeeping, lostItsSource, restore, revision } from '../life-cycle/transitions.js';
import type { Draft, Note } from '../store/draft.js';
import { wholeOf } from '../store/ids.js';
import { messagesOf } from '../store/lesson-check.js';
import { findingIdOf, isVerdict } from '../store/verdict-record.js';

/** What is to go from one scope. */
export interface Plan {
  readonly gone: MemoryRecord[];
  /** For the memories that stay, and pointed at those that go. */
  readonly drafts: Draft[];
}

/** A memory with the other units of its change, a section's earlier versions, and the duplicates that were merged into it. */
export function withItsParts(all: readonly MemoryRecord[], target: MemoryRecord): Set<string> {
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
    for (const duplicate of all)
      if (duplicate.status === 'merged' && duplicate.replacedBy === id) asked.add(duplicate.id);
  }
  return asked;
}

/**
 * What goes with the memories `asked`: the lessons that a model worded from them, or from the `blanked` verdicts,
 * which lose their finding's words. Whatever else supported such a lesson is distilled again.
 */
export function planForgetting(
  all: readonly MemoryRecord[],
  asked: ReadonlySet<string>,
  blanked: ReadonlySet<string>,
  by: string,
): Plan {
  const derived = all.filter(
    (memory) => isLesson(memory) && memory.wordedFrom.some((id) => asked.has(id) || blanked.has(id)),
  );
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

/** For each lesson that a model worded from any of these memories, the id of one of them. */
export function lessonSourcesAmong(all: readonly MemoryRecord[], ids: ReadonlySet<string>): string[] {
  return all.filter(isLesson).flatMap(({ wordedFrom }) => wordedFrom.find((id) => ids.has(id)) ?? []);
}

/** What a model may have repeated of it. A verdict's own words are its reason; the rest is the finding. */
export function textsOf(memory: MemoryRecord): (string | undefined)[] {
  if (memory.kind === 'thread') return [memory.title, ...memory.comments.map(({ body }) => body)];
  const reason = 'reason' in memory ? memory.reason : undefined;
  const messages = isLesson(memory) ? messagesOf(memory.check) : [];
  return isVerdict(memory) ? [reason] : [memory.title, memory.text, reason, ...messages];
}

/** Whether it is a verdict that holds a finding in words which came from one of the `erased` memories. */
export function holdsErasedFinding(
  memory: MemoryRecord,
  findings: readonly ErasedFinding[],
  erased: readonly string[],
): boolean {
  if (!isVerdict(memory)) return false;
  const cited = memory.kind === 'acceptance' ? memory.citedMemoryIds : memory.verdict.finding.citedMemoryIds;
  if (cited?.some((id) => erased.includes(id))) return true;
  const isAsHeld = ({ title, impact, fix }: FindingWords): boolean =>
    title === memory.title && `${impact}\n${fix}`.trim() === memory.text;
  return findings.some(({ id, ownWordings }) => id === findingIdOf(memory) && !ownWordings.some(isAsHeld));
}

/** A verdict keeps its reason, and the finding's id, its code and a digest of its title. */
export function blankVerdict(id: string): Draft {
  return bookkeeping(id, (memory) => {
    const words = { title: FORGOTTEN, text: FORGOTTEN };
    if (!isVerdict(memory)) return undefined;
    if (memory.kind === 'acceptance') return { ...memory, ...words };
    const { finding } = memory.verdict;
    const verdict = {
      ...memory.verdict,
      finding: { ...finding, ...ERASED_WORDS },
      titleDigest: memory.verdict.titleDigest ?? titleDigest(finding),
    };
    return { ...memory, ...words, verdict };
  });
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
