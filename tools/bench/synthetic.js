// Made-up memories and vectors of a realistic size. They measure time, and say nothing about quality.
import { createHash } from 'node:crypto';

const DIMENSIONS = 384;
const VOCABULARY = 20_000;
const FILES = 3000;
const SYLLABLES = [...'bdfgklmnprtvz'].flatMap((consonant) => [...'aiou'].map((vowel) => consonant + vowel));
const EXTENSIONS = ['ts', 'ts', 'ts', 'tsx', 'py', 'md'];

export function seeded(seed) {
  let state = seed;
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

const random = seeded(1);
const times = (count, make) => Array.from({ length: count }, make);
const spell = (n) =>
  SYLLABLES[n % SYLLABLES.length] + (n < SYLLABLES.length ? '' : spell(Math.floor(n / SYLLABLES.length)));

/** Zipf's law, without the commonest words, which search drops. */
const word = () => spell(Math.floor(20 * (VOCABULARY / 20) ** random()));
const name = () => word() + word().replace(/^./, (letter) => letter.toUpperCase());
const words = (count) => times(count, word).join(' ');

const paths = times(
  FILES,
  (_, n) => `src/${spell(n % 20)}/${spell(n % 150)}/${name()}.${EXTENSIONS[n % EXTENSIONS.length]}`,
);

export const code = () => ({
  path: paths[Math.floor(random() * FILES)],
  hunk: times(12, (_, n) => `${n < 3 ? ' ' : '+'}  const ${name()} = ${word()}.${word()}(${word()});`).join(
    '\n',
  ),
});

/** One in ten is a rule, and the others are threads. */
export function row(n) {
  if (n % 10 === 0) return { id: `rule-${n}`, kind: 'rule', text: words(15) };
  return { id: `thread-${n}`, kind: 'thread', ...code(), comments: times(2, () => ({ body: words(25) })) };
}

/** Any two lie about as close as the default model puts two pieces of code. */
export function vectorOf(text) {
  const next = seeded(createHash('sha256').update(text).digest().readUInt32LE());
  const vector = new Float32Array(DIMENSIONS).map(() => next() - 0.35);
  const length = Math.hypot(...vector);
  return vector.map((value) => value / length);
}
