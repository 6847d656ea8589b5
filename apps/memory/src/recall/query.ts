import type { RecallQuery } from '@precedent/contracts';
import type { Embedding } from '@precedent/search-index';
import { signalsOf } from '@precedent/source';
import { CODE_LINES } from '../indexing/documents.js';
import { codeLines, inWords, stemsOf, tailOf } from '../indexing/text.js';
import { sumOf } from './vectors.js';
import { bagOf, bagOfLines, shapeOf, type Bag } from './word-bags.js';

/** A rule may be broken on any changed line, and not only near the end. */
const CHANGED_LINES = 200;
const GIST_CHARACTERS = 400;
const QUESTION_CHARACTERS = 2000;

/** How rules and questions are phrased, whatever they are about. */
const PHRASING = new Set(
  stemsOf(`all always any avoid before call code don each ever every instead make must need never only out please
    prefer rather team up use way without`),
);

/** The stems that say what a text is about. */
export function topicOf(text: string): Bag {
  return bagOf(stemsOf(text).filter((stem) => !PHRASING.has(stem)));
}

/** What is embedded of a query. */
export interface QueryTexts {
  /** Compared with discussed memories, by the mean of their vectors. */
  readonly focus: readonly string[];
  /** Compared with stated memories. */
  readonly gist: string;
  readonly path?: string;
}

export interface QueryVectors {
  readonly model: string;
  readonly focus: Float32Array;
  readonly gist: Float32Array;
  readonly path?: Float32Array;
}

export interface Query {
  /** Empty for a question in words. */
  readonly path: string;
  readonly symbol: string;
  /** The stems and the shape of the lines in focus. */
  readonly stems: Bag;
  readonly shape: Bag;
  /** The stems of the whole change. */
  readonly topic: Bag;
  /** For each thing that the code does, the words of a rule about it. */
  readonly signals: readonly Bag[];
  readonly texts: QueryTexts;
}

export function questionOf(words: string): Query {
  const text = words.slice(0, QUESTION_CHARACTERS);
  const topic = topicOf(text);
  return {
    path: '',
    symbol: '',
    stems: topic,
    shape: new Map(),
    topic,
    signals: [],
    texts: { focus: [text], gist: text },
  };
}

export async function queryOf({ path, hunk, symbol = '' }: RecallQuery): Promise<Query> {
  if (!path) return questionOf(hunk);
  const all = codeLines(hunk, CHANGED_LINES);
  const changed = (all.some((line) => line.changed) ? all.filter((line) => line.changed) : all).map(
    ({ text }) => text,
  );
  const lastChanged = all.findLastIndex((line) => line.changed);
  const texts = all.map(({ text }) => text);

  // Attention goes to the last line, and to the last changed one where context follows it.
  const ends = [...new Set([lastChanged, all.length - 1])].filter((at) => at >= 0);
  const start = Math.max(0, (ends[0] ?? 0) + 1 - CODE_LINES);
  const [lines, focus] = [texts.slice(start), ends.map((at) => at - start)];
  const signals = await signalsOf(path, newSide(hunk));
  const labels = signals.map(({ label }) => label).join(', ');
  return {
    path,
    symbol,
    stems: bagOfLines(lines, stemsOf, focus),
    shape: bagOfLines(lines, shapeOf, focus),
    topic: topicOf([symbol, ...changed].join('\n')),
    signals: signals.map(({ words }) => topicOf(words)),
    texts: {
      focus: ends.length > 0 ? ends.map((at) => tailOf(texts.slice(0, at + 1))) : [inWords(path)],
      gist: `${labels} ${gistOf(changed)}`.trim() || inWords(path),
      path: inWords(path),
    },
  };
}

/** Each word once: code repeats itself, most of all across an edit, and the model's time goes by the word. */
function gistOf(changed: readonly string[]): string {
  const words = inWords(changed.join(' ')).slice(-GIST_CHARACTERS).split(' ');
  return [...new Set(words)].join(' ');
}

/** The code as it will be, from a little before the change, which may be inside a loop or a handler. */
function newSide(hunk: string): string[] {
  const lines = hunk.split('\n');
  const isChanged = (line: string): boolean => /^[+-]/.test(line);
  if (!lines.some(isChanged)) return lines;
  return lines
    .slice(Math.max(0, lines.findIndex(isChanged) - 1))
    .filter((line) => !line.startsWith('-'))
    .map((line) => line.replace(/^[+ ]/, ''));
}

export function textsToEmbed({ focus, gist, path }: QueryTexts): string[] {
  return [...focus, gist, ...(path ? [path] : [])];
}

export function vectorsOf(
  texts: QueryTexts,
  embeddings: ReadonlyMap<string, Embedding | undefined> | undefined,
): QueryVectors | undefined {
  const gist = embeddings?.get(texts.gist);
  if (!embeddings || !gist) return undefined;
  const ends = texts.focus.flatMap((text) => embeddings.get(text)?.vector ?? []);
  return {
    model: gist.model,
    focus: sumOf(ends, 1 / ends.length) ?? gist.vector,
    gist: gist.vector,
    path: texts.path ? embeddings.get(texts.path)?.vector : undefined,
  };
}
