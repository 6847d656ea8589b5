import type { Filter, Search } from '@precedent/search-index';
import { coveringTags, folderTag, SHELF, symbolTag, termsOnShelf, typeTag } from '../indexing/tags.js';
import type { Query, QueryVectors } from './query.js';
import { minus } from './vectors.js';
import { heaviest } from './word-bags.js';

/** How many hits a main search offers for ranking, unless more are asked for. */
const DEPTH = 20;
const SIDE_DEPTH = 5;
/** A keyword search costs in proportion to its terms. */
const FOCUS_TERMS = 12;
const TOPIC_TERMS = 32;
/** From here on, files of the query's own type offer enough threads, and the others are not scanned. */
const LARGE_SCOPE = 2000;

export interface Plan {
  readonly query: Query;
  /** Absent when there is no dense search. */
  readonly vectors?: QueryVectors;
  /** What the scope's discussions have in common. */
  readonly centre?: Float32Array;
  readonly keywords: boolean;
  readonly limit: number;
  /** How many memories are searched. */
  readonly size: number;
  /** Holds for every search. */
  readonly within: Filter;
}

/** The searches whose hits are worth scoring. Each kind of measure gets to offer its best. */
export function searchesFor({ query, vectors, centre, keywords, limit, size, within }: Plan): Search[] {
  const { path, symbol, stems, topic, signals } = query;
  const depth = Math.max(DEPTH, limit);
  const filterOf = (anyTag?: readonly string[]): Filter => ({ ...within, anyTag });
  const near = (vector: Float32Array | undefined, limit: number, tags?: string[]): Search[] =>
    vectors && vector
      ? [
          {
            by: 'vector',
            name: 'text',
            query: { model: vectors.model, vector },
            limit,
            filter: filterOf(tags),
          },
        ]
      : [];
  const holding = (terms: string[], limit: number, tags?: string[]): Search[] =>
    keywords ? [{ by: 'terms', terms, limit, filter: filterOf(tags) }] : [];
  const tagged = (limit: number, tags: string[]): Search[] =>
    keywords ? [{ by: 'filter', limit, filter: filterOf(tags) }] : [];

  const topicTerms = [
    ...new Set([...signals.flatMap((words) => [...words.keys()]), ...heaviest(topic, TOPIC_TERMS)]),
  ];
  const onShelf = (shelf: 'stated' | 'rejection', limit: number): Search[] => [
    ...near(vectors?.gist, limit, [SHELF[shelf]]),
    // The terms name their shelf. Its tag ends a search at once where the shelf is empty, but costs by its size.
    ...holding(termsOnShelf(shelf, topicTerms), limit, shelf === 'rejection' ? [SHELF.rejection] : undefined),
  ];
  const statements = [
    ...onShelf('stated', size < LARGE_SCOPE ? depth : Math.ceil(depth / 2)),
    ...onShelf('rejection', SIDE_DEPTH),
  ];
  if (!path) return [...near(vectors?.gist, depth), ...holding(topicTerms, depth), ...statements];

  const focus = vectors && minus(vectors.focus, centre);
  return [
    ...(size < LARGE_SCOPE ? near(focus, depth) : []),
    ...near(focus, depth, [typeTag(path), typeTag('')]),
    ...near(focus, SIDE_DEPTH, [folderTag(path)]),
    ...holding(heaviest(stems, FOCUS_TERMS), depth),
    ...(vectors ? [] : tagged(depth, [typeTag(path)])),
    ...tagged(SIDE_DEPTH, [folderTag(path)]),
    ...(symbol ? tagged(SIDE_DEPTH, [symbolTag(symbol)]) : []),
    ...tagged(depth, coveringTags(path)),
    ...statements,
  ];
}
