import { CATALOGUE, type Signal } from './catalogue.js';
import { factsOf } from './facts.js';

/** Bounds the work on minified code. */
const MAX_CHARACTERS = 3000;
const MAX_LINE_LENGTH = 300;

/** What a unit or the lines of a hunk do, such as "outbound HTTP call". Code rarely names the rule it breaks. */
export async function signalsOf(path: string, lines: readonly string[]): Promise<Signal[]> {
  const fragment = lines.map((line) => line.slice(0, MAX_LINE_LENGTH)).join('\n');
  const facts = await factsOf(path, fragment.slice(-MAX_CHARACTERS).toWellFormed());
  return facts
    ? CATALOGUE.filter(({ test }) => test(facts)).map(({ label, words }) => ({ label, words }))
    : [];
}
