/** Grammar, of English and of programming languages: it appears everywhere and tells nothing apart. */
const STOP_WORDS: ReadonlySet<string> = new Set(
  `about also an and are as at be been but by can could did do does for from had has have here how if in into is
  it its just may me my no not of on or our should so some than that the their them then there these they this
  those to too us was we were what when where which who why will with would you your
  const def else end fn func function let new return self var`.split(/\s+/),
);

/** Longer words are hashes and encoded data. */
const MAX_WORD_LENGTH = 64;

const UNSPACED = String.raw`[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Thai}]`;
const WORD = new RegExp(String.raw`([${UNSPACED}&&[\p{L}\p{M}]]+)|[[\p{L}\p{M}\p{N}_]--${UNSPACED}]+`, 'gv');
const PART_BOUNDARY = /_+|(?<=[\p{Ll}\p{N}])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}(?!s(?!\p{Ll}))\p{Ll})/u;

/**
 * The searchable terms of prose or code, in order and with repeats. An identifier gives its parts and itself,
 * so `fetchJson` matches "fetch", and matches `fetch_json` better. A term holds only letters, marks and digits.
 */
export function termsOf(text: string): string[] {
  return [...text.normalize('NFKC').matchAll(WORD)].flatMap(([word, unspaced]) =>
    unspaced ? characterPairs(unspaced) : wordTerms(word),
  );
}

function wordTerms(word: string): string[] {
  if (word.length > MAX_WORD_LENGTH) return [];
  const parts = word.split(PART_BOUNDARY).filter(Boolean);
  return (parts.length > 1 ? [parts.join(''), ...parts] : parts)
    .map((part) => part.toLowerCase())
    .filter((term) => term.length > 1 && !STOP_WORDS.has(term))
    .map(singular);
}

function singular(term: string): string {
  return term.length > 3
    ? term.replace(/(?<=..)ies$/, 'y').replace(/(?<=ss|x|[nrt]ch|sh)es$|(?<![su])s$/, '')
    : term;
}

/** Scripts that are written without spaces are matched two characters at a time. */
function characterPairs(run: string): string[] {
  const characters = Array.from(run);
  if (characters.length === 1) return characters;
  return characters.slice(1).map((_, at) => characters.slice(at, at + 2).join(''));
}
