import { personDigest, rewriteTexts, SOMEBODY } from '@precedent/contracts';

/** The fields in which a model or a memory may mention somebody. Code is the repository's own. */
const PROSE: ReadonlySet<string> = new Set([
  'title',
  'impact',
  'fix',
  'reason',
  'reasons',
  'label',
  'questions',
]);

const SIGNATURE = /(?<=^Rejected) by (.+?)(?= on \d{4}-)/;
const MENTION = /(?<![\p{L}\p{N}_])@[\p{L}\p{N}_-]+(?:\.[\p{L}\p{N}_-]+)*(?![\p{L}\p{N}_/-])/gu;

/** A record, less the name that has this `personDigest`: as an author, under a rejection, and after an `@`. */
export function withoutName(record: unknown, person: string): unknown {
  const isTheirs = (name: string): boolean => personDigest(name) === person;
  return rewriteTexts(record, (text, field) => {
    if (field === 'author' || field === 'by') return isTheirs(text) ? undefined : text;
    if (!PROSE.has(field)) return text;
    return text
      .replace(SIGNATURE, (signature, name: string) => (isTheirs(name) ? '' : signature))
      .replace(MENTION, (mention) => (isTheirs(mention) ? SOMEBODY : mention));
  });
}
