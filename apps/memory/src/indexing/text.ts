import { termsOf } from '@precedent/search-index';
import { stemmer } from 'stemmer';

const TAIL_LINES = 3;
const TAIL_CHARACTERS = 400;
const MAX_LINE_LENGTH = 400;
const REMEMBERED_WORDS = 50_000;

/** Every query stems the words of its candidates again, and nearly all of them have come up before. */
const knownWords = new Map<string, readonly string[]>();

/** The terms of a text, such that "logging" matches "log". */
export function stemsOf(text: string): string[] {
  if (knownWords.size > REMEMBERED_WORDS) knownWords.clear();
  const stems: string[] = [];
  for (const word of text.match(/[\w\u0080-\uffff]{2,}|[\u0080-\uffff]/g) ?? []) {
    let known = knownWords.get(word);
    if (!known) knownWords.set(word, (known = termsOf(word).map(stemmer)));
    for (const stem of known) stems.push(stem);
  }
  return stems;
}

export interface CodeLine {
  readonly text: string;
  readonly changed: boolean;
}

/** The last lines of a hunk, or of plain code, that hold a letter or a digit. */
export function codeLines(hunk: string, count: number): CodeLine[] {
  return hunk
    .split('\n')
    .filter((line) => /[\p{L}\p{N}]/u.test(line) && !/^(@@ |\\ No newline)/.test(line))
    .slice(-count)
    .map((line) => ({
      text: line.slice(0, MAX_LINE_LENGTH).replace(/^[+-]/, '').replace(/\s+/g, ' ').trim(),
      changed: /^[+-]/.test(line),
    }));
}

/** A comment is made on the last line of its hunk, so the end says most about it. */
export function tailOf(lines: readonly string[]): string {
  return lines.slice(-TAIL_LINES).join(' ').slice(-TAIL_CHARACTERS);
}

/** What the writer said: without quotations, blocks of code, links and names of people. */
export function ownWords(markdown: string): string {
  return markdown
    .replace(/```[^]*?(```|$)/g, ' ')
    .replace(/^[ \t]*>.*$|https?:\/\/\S+|(?<!\w)@[\w-]+/gm, ' ')
    .replace(/\s+/g, ' ')
    .trim();
}

/** `src/taxRate.ts` as "src tax rate ts", which a model reads better. */
export function inWords(name: string): string {
  return name
    .replace(/(?<=\p{Ll})(?=\p{Lu})|[^\p{L}\p{N}]+/gu, ' ')
    .trim()
    .toLowerCase();
}
