/** What people write where a secret would go, and the ways in which code refers to one held elsewhere. */
const PLACEHOLDER =
  /example|sample|dummy|placeholder|change.?(?:me|it|this)|your[_-]|redacted|x{5}|\*{3}|\.{3}|…|0{8}|12345678|abcdefg|\$[{(]|\{\{|#\{|%[({]|^[$%@]\w+%?$|^[<{[].*[>}\]]$/i;

/** Splits `parseHTTPHeader2` into parse, HTTP, Header and 2. */
const PARTS = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;

export function isPlaceholder(value: string): boolean {
  return PLACEHOLDER.test(value);
}

/** Entropy alone cannot tell a key from a long identifier, so the value must also not be made of words. */
export function looksRandom(value: string): boolean {
  if (entropyOf(value) < 3) return false;
  if (/^[0-9a-f-]+$/i.test(value)) return /[a-f]/i.test(value) && /\d/.test(value);
  const parts = value.match(PARTS) ?? [];
  const inWords = parts.filter(isWord).join('').length;
  return inWords < parts.join('').length * 0.6;
}

function isWord(part: string): boolean {
  return part.length >= 3 && /[aeiouy]/i.test(part) && !/[^aeiouy]{5}|q[^ul]|[jqxz]{2}/i.test(part);
}

/** Shannon entropy, in bits for each character. */
function entropyOf(value: string): number {
  const counts = new Map<string, number>();
  for (const character of value) counts.set(character, (counts.get(character) ?? 0) + 1);
  let bits = 0;
  for (const count of counts.values()) bits -= (count / value.length) * Math.log2(count / value.length);
  return bits;
}
