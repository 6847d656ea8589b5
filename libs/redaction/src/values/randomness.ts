/** The letters that usually follow each of a to z. They make 98% of the pairs in five projects' identifiers. */
const FOLLOWERS = (
  'bcdfgiklmnprstuvwxy aeijlorsuy acehiklmorstuy abdeilmorsuy abcdefgilmnopqrstuvwxy aefilortuy aeghilnorsu ' +
  'aeimortu abcdefglmnoprstvxz eos eis abdeilmopstuvy abeilmopsuy acdefgiklmnopstuvy abcdfgiklmnoprstuvwx ' +
  'adehiloprstuy u acdefgiklmnorstuvy acehiklopstuwy acdehilmoprstuy abcdefilmnprst aeio aehinors ceipty npst ae'
).split(' ');

/** Of random values of 20 letters and digits, 999 in 1,000 score more. Nearly all identifiers score less. */
const MAY_BE_RANDOM = 0.33;
/** With 20 characters or more to go on, and a name that says it is a secret, less is enough. */
const LONG_AND_RANDOM = 0.26;
/** Less than this is also reached by names that are thick with numbers, such as `OAEPWithSha256AndMgf1`. */
const SURELY_RANDOM = 0.48;

/** Entropy cannot tell a key from a long identifier. How unlike words its pairs of characters are can. */
export function looksRandom(value: string): boolean {
  if (/^[\da-f-]+$/i.test(value)) return /[a-f]/i.test(value) && /\d/.test(value) && new Set(value).size >= 7;
  return (
    oddness(value) >= (/^[A-Za-z\d]{20,}$/.test(value) ? LONG_AND_RANDOM : MAY_BE_RANDOM) &&
    new Set(value).size >= 8
  );
}

/** A stricter test, for a value with nothing around it to say that it is a secret. */
export function looksRandomAlone(value: string): boolean {
  const score = oddness(value);
  if (score < MAY_BE_RANDOM || new Set(value).size < 10) return false;
  if (score >= SURELY_RANDOM) return true;
  const words = (value.match(/[A-Z]?[a-z]{3,}|[A-Z]{4,}/g) ?? []).filter((word) => oddness(word) === 0);
  return words.join('').length < value.length * 0.35;
}

/** From 0, for a word, to 1. Punctuation counts for nothing. */
function oddness(value: string): number {
  let [total, pairs] = [0, 0];
  for (let at = 1; at < value.length; at++) {
    const odd = oddnessOfPair(value.charCodeAt(at - 1), value.charCodeAt(at));
    if (odd === undefined) continue;
    total += odd;
    pairs++;
  }
  return total / Math.max(pairs, 1);
}

function oddnessOfPair(first: number, second: number): number | undefined {
  const [from, to] = [classOf(first), classOf(second)];
  if (!from || !to) return undefined;
  if (from === 'digit' || to === 'digit') return from === to ? 0.3 : 1;
  if (from === 'lower' && to === 'upper') return 0.7;
  // Setting this bit makes an ASCII letter lower case.
  return FOLLOWERS[(first | 32) - 97]?.includes(String.fromCharCode(second | 32)) ? 0 : 1;
}

function classOf(code: number): 'lower' | 'upper' | 'digit' | undefined {
  if (code >= 97 && code <= 122) return 'lower';
  if (code >= 65 && code <= 90) return 'upper';
  return code >= 48 && code <= 57 ? 'digit' : undefined;
}
