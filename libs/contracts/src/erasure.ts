import { z } from 'zod';
import { isWithin } from './browsing.js';
import { digest } from './digest.js';
import { Finding } from './review.js';
import { Scope } from './scope.js';

/** Stands where words were erased. */
export const FORGOTTEN = '[forgotten]';

export const FindingWords = Finding.pick({ title: true, impact: true, fix: true });
export type FindingWords = z.infer<typeof FindingWords>;

export const ERASED_WORDS: FindingWords = { title: FORGOTTEN, impact: FORGOTTEN, fix: FORGOTTEN };

/** Whether a finding, or a verdict on one, has lost its words. They then say nothing of what the issue is. */
export function isErased({ title }: { readonly title?: string }): boolean {
  return title === FORGOTTEN;
}

/** Recognises an erased finding when it is raised again, without holding its words. */
export function titleDigest({ title }: Pick<FindingWords, 'title'>): string {
  return digest([title.trim().toLowerCase()], 8);
}

/** A memory whose words are to go from wherever they were repeated. */
export const ErasedMemory = z.object({
  id: z.string(),
  /** The scopes that may have used it. One that ends in a slash is an organisation. */
  within: z.array(z.string()),
  /** Those of them that hold a memory of their own under the same id. */
  except: z.array(Scope),
  /** Its words, to tell where a model that was shown it repeated it without citing it. They are never stored. */
  passages: z.array(z.string()),
  /** For a memory that loses only some of its words: a verdict keeps its reason, and a thread may keep its title. */
  keeps: z.enum(['reason', 'title']).optional(),
});
export type ErasedMemory = z.infer<typeof ErasedMemory>;

export function reaches({ within, except }: Pick<ErasedMemory, 'within' | 'except'>, scope: Scope): boolean {
  return isWithin(scope, within) && !except.includes(scope);
}

/** A finding that took its words from an erased memory, in at least one review. */
export const ErasedFinding = z.object({
  id: z.string(),
  /** How it was worded in the reviews where it owed nothing to that memory. */
  ownWordings: z.array(FindingWords),
});
export type ErasedFinding = z.infer<typeof ErasedFinding>;

/** A shorter passage, such as "Done.", would be found in text that never came from the memory. */
const MIN_PASSAGE_LENGTH = 16;

/** Without a final full stop, which a quotation often drops. */
export function asPassages(texts: readonly (string | undefined)[]): string[] {
  const passages = texts.map((text = '') => text.trim().replace(/\.$/, ''));
  return [...new Set(passages)].filter(({ length }) => length >= MIN_PASSAGE_LENGTH);
}

/** What stands for the name of a forgotten person. */
export const SOMEBODY = 'somebody';

/** Hosts ignore case in a login, and people write one with or without its `@`. */
export function nameKey(name: string): string {
  return name.trim().replace(/^@/, '').normalize('NFKC').toLowerCase();
}

/** Recognises a person without holding their name. */
export function personDigest(name: string): string {
  return digest([nameKey(name)]);
}
