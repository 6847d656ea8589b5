import type { Lesson, MemoryRecord, Offence } from '@precedent/contracts';
import { languageOf } from '@precedent/source';

const MAX_OFFENCES = 4;
const MAX_CHARACTERS = 20_000;

const SUGGESTION = /^ {0,3}(`{3,})suggestion\b.*\n([^]*?)^ {0,3}\1/gm;

export interface SourcedOffence extends Offence {
  readonly memoryId: string;
}

/** The ids of the material that may show what broke a lesson. An accepted finding only repeats the bot. */
export function sourceIdsOf({ evidence, wordedFrom }: Lesson): string[] {
  return evidence.flatMap(({ memoryId, findingId }) =>
    memoryId && (!findingId || wordedFrom.includes(memoryId)) ? memoryId : [],
  );
}

/** The earliest code that broke a lesson, in a language that can be parsed. */
export function offencesOf(lesson: Lesson, sources: readonly MemoryRecord[]): SourcedOffence[] {
  // A lesson's own path may be a folder, which says nothing of its code's language.
  const own = { ...lesson, path: languageOf(lesson.path ?? '') && lesson.path };
  return [own, ...sources.filter(({ status }) => status === 'active')]
    .flatMap((memory): SourcedOffence[] => {
      const { id: memoryId, path, code, pr } = memory;
      if (!code?.trim() || (path !== undefined && !languageOf(path))) return [];
      const label = pr === undefined ? memoryId : `#${pr}`;
      return [{ memoryId, label, path, code: endOf(code), suggestion: suggestionIn(memory) }];
    })
    .slice(0, MAX_OFFENCES);
}

function endOf(code: string): string {
  return code.length > MAX_CHARACTERS
    ? code.slice(-MAX_CHARACTERS).replace(/^.*\n/, '').toWellFormed()
    : code;
}

/** The last, since an earlier one may have been talked over. */
function suggestionIn(memory: MemoryRecord): string | undefined {
  if (memory.kind !== 'thread') return undefined;
  const blocks = memory.comments.flatMap(({ body }) => [...body.replaceAll('\r', '').matchAll(SUGGESTION)]);
  return blocks.at(-1)?.[2]?.trimEnd().slice(0, MAX_CHARACTERS).toWellFormed();
}
