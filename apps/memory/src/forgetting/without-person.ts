import { MemoryRecord, nameKey, rewriteTexts, SOMEBODY } from '@precedent/contracts';
import type { Draft } from '../store/draft.js';
import { isSamePerson } from '../store/person-names.js';

/** The memory less this person's comments and name, or undefined for a thread in which only they spoke. */
export function withoutPerson(memory: MemoryRecord, person: string): MemoryRecord | undefined {
  const comments =
    memory.kind === 'thread' && memory.comments.filter(({ author }) => !isSamePerson(author, person));
  if (comments && comments.length === 0) return undefined;

  const mention = mentionOf(person);
  const history = memory.history.map((entry) =>
    isSamePerson(entry.by, person) ? { ...entry, by: SOMEBODY } : entry,
  );
  const rewritten = rewriteTexts({ ...memory, history, ...(comments && { comments }) }, (text, field) => {
    if (field === 'by' || field === 'author') return isSamePerson(text, person) ? undefined : text;
    return text.replace(mention, SOMEBODY);
  });
  return MemoryRecord.parse(rewritten);
}

/** A login such as `max` is also a word of code, so a name of one word is taken for a person only after `@`. */
function mentionOf(person: string): RegExp {
  const name = nameKey(person);
  const at = /[\s@]/.test(name) ? '@?' : '@';
  return new RegExp(String.raw`(?<![\p{L}\p{N}_])${at}${RegExp.escape(name)}(?![\p{L}\p{N}_/-])`, 'giu');
}

/** Whoever signs a value, or is mentioned in it. */
export function namesIn(value: unknown): string[] {
  const names: string[] = [];
  rewriteTexts(value, (text, field) => {
    names.push(
      ...(field === 'by' || field === 'author' ? [text] : (text.match(/(?<=(?<!\w)@)[\w-]+/g) ?? [])),
    );
    return text;
  });
  return names;
}

/** The same draft, which now stores nothing of these people. */
export function withoutPeople(draft: Draft, people: readonly string[]): Draft {
  return {
    ...draft,
    apply: (current) =>
      people.reduce((memory, person) => memory && withoutPerson(memory, person), draft.apply(current)),
  };
}
