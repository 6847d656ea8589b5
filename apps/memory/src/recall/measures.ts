import type { MemoryRecord } from '@precedent/contracts';
import type { Vectors } from '@precedent/search-index';
import { memoryDocument, type Document } from '../indexing/documents.js';
import { typeTag } from '../indexing/tags.js';
import { stemsOf } from '../indexing/text.js';
import { coverageOf, isFolderOrPattern } from './memory-paths.js';
import { topicOf, type Query, type QueryVectors } from './query.js';
import { dot } from './vectors.js';
import { bagOf, bagOfLines, Rarity, shapeOf, type Bag } from './word-bags.js';

const HALF_LIFE_MS = 365 * 24 * 3_600_000;

/** A memory, read once for all the queries that meet it. */
export interface Candidate {
  readonly memory: MemoryRecord;
  readonly vectors?: Vectors;
  readonly document: Document;
  readonly shape: Bag;
  readonly words: Bag;
}

export function candidateOf(memory: MemoryRecord, vectors: Vectors | undefined): Candidate {
  const document = memoryDocument(memory);
  const words = document.stated ? topicOf(document.prose) : bagOf(stemsOf(document.prose));
  return { memory, vectors, document, shape: bagOfLines(document.lines, shapeOf), words };
}

/** Cosines. */
export interface DenseMeasures {
  /** Of what the memory says, with the lines in focus and with the change as a whole. */
  readonly focus: number;
  readonly gist: number;
  /** Of the two paths. */
  readonly place: number;
  /** With the centre of the scope. A bland memory is near every query. */
  readonly blandness: number;
}

/** Each from 0 to 1. */
export interface KeywordMeasures {
  /** The two pieces of code look alike. */
  readonly shape: number;
  /** The memory's words name what is in the lines in focus, or anywhere in the change. */
  readonly wording: number;
  readonly topic: number;
  /** They speak of something that the code does. */
  readonly signal: number;
  readonly sameType: number;
  /** The share of the path that is the same; 1 for the same file. */
  readonly nearness: number;
  readonly sameSymbol: number;
  /** 1 when the file is, or is under, the memory's path. */
  readonly covered: number;
  /** 1 for the newest candidate. */
  readonly recency: number;
}

export interface Measures {
  readonly memory: MemoryRecord;
  readonly document: Document;
  readonly dense?: DenseMeasures;
  readonly keyword: KeywordMeasures;
}

/** What ties each candidate to the query. A rule for another folder or pattern is left out. */
export function measureCandidates(
  query: Query,
  candidates: readonly Candidate[],
  space: { readonly vectors?: QueryVectors; readonly centre?: Float32Array },
): Measures[] {
  const read = query.path ? candidates : candidates.map(forQuestion);
  const shapes = new Rarity(read.map(({ shape }) => shape));
  const terms = new Rarity(read.map(({ words }) => words));
  const newest = Math.max(...candidates.map(({ memory }) => Date.parse(memory.createdAt)));
  const overlap = (asked: Bag, words: Bag): number =>
    Math.max(terms.cosine(asked, words), terms.coverage(words, asked));

  return read.flatMap(({ memory, vectors, document, shape, words }) => {
    const covered = document.stated && query.path !== '' && coverageOf(document.path)(query.path);
    if (query.path && !covered && isConfined(document)) return [];
    const topic = document.stated || !query.path ? overlap(query.topic, words) : 0;
    const keyword = {
      shape: shapes.cosine(query.shape, shape),
      wording: terms.cosine(query.stems, words),
      topic: query.path ? topic : Math.max(topic, terms.coverage(query.topic, words)),
      signal: Math.max(
        0,
        ...query.signals.map((signal) =>
          document.stated ? overlap(signal, words) : terms.cosine(signal, words),
        ),
      ),
      sameType: Number(typeTag(document.path) === typeTag(query.path)),
      nearness: nearness(document.path, query.path),
      sameSymbol: Number(query.symbol !== '' && document.symbol === query.symbol),
      covered: Number(covered),
      recency: 0.5 ** ((newest - Date.parse(memory.createdAt)) / HALF_LIFE_MS),
    };
    const dense = vectors &&
      space.vectors && {
        focus: dot(space.vectors.focus, vectors.text),
        gist: dot(space.vectors.gist, vectors.text),
        place: dot(space.vectors.path, vectors.path),
        blandness: dot(space.centre, vectors.text),
      };
    return [{ memory, document, dense, keyword }];
  });
}

/** A question may be about the code or the file of a memory, as well as what it says. */
function forQuestion(candidate: Candidate): Candidate {
  const { prose, path, symbol, lines } = candidate.document;
  return { ...candidate, shape: new Map(), words: topicOf([prose, path, symbol, ...lines].join('\n')) };
}

function isConfined({ lesson, lines, path }: Document): boolean {
  return lesson && lines.length === 0 && isFolderOrPattern(path);
}

function nearness(a: string, b: string): number {
  if (!a || !b) return 0;
  const [first, second] = [a.split('/'), b.split('/')];
  const apart = first.findIndex((part, at) => part !== second[at]);
  return (apart < 0 ? first.length : apart) / Math.max(first.length, second.length);
}
