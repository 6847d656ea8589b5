import { createRequire } from 'node:module';
import type { DatabaseSync } from 'node:sqlite';
import { digest } from '@precedent/contracts';
import { LRUCache } from 'lru-cache';
import type * as USearch from 'usearch';
import type { Hit, VectorSearch } from '../search-index.js';
import { versionOf } from './tables.js';

/** Enough for 170,000 vectors of the default model. */
const MAX_BYTES = 256 * 1024 * 1024;
const MAX_SELECTIONS = 1000;
/** Loading costs a few scans, which a selection that is searched once between writes would never win back. */
const SCANS_BEFORE_LOADING = 2;

/** USearch is native and slow to load, so a command that holds no vectors never loads it. */
const load: (name: 'usearch') => typeof USearch = createRequire(import.meta.url);

/** Vectors of length 1, end to end in the order of their ids. */
export interface Matrix {
  readonly ids: readonly string[];
  readonly numbers: Float32Array;
}

/** The vectors that pass one filter, as of one version of their scope. */
interface Selection {
  readonly version: string;
  readonly scans: number;
  readonly matrix?: Matrix;
}

/** Holds the vectors that are searched again and again, until any process writes to their scope. */
export class VectorCache {
  private readonly selections = new LRUCache<string, Selection>({
    max: MAX_SELECTIONS,
    maxSize: MAX_BYTES,
    sizeCalculation: ({ matrix }) => 1 + (matrix?.numbers.buffer.byteLength ?? 0),
  });

  /** Undefined when the file is to be scanned instead. `read` gives nothing for more than `maxBytes`. */
  matrixFor(
    db: DatabaseSync,
    scope: bigint,
    { name, query, filter }: VectorSearch,
    read: (maxBytes: number) => Matrix | undefined,
  ): Matrix | undefined {
    const key = digest([String(scope), name, query.model, query.vector.length, filter ?? {}]);
    const version = versionOf(db, scope);
    const held = this.selections.get(key);
    const { scans, matrix: known }: Selection = held?.version === version ? held : { version, scans: 0 };
    if (known) return known;
    const matrix = scans === SCANS_BEFORE_LOADING ? read(MAX_BYTES) : undefined;
    this.selections.set(key, { version, scans: scans + 1, matrix });
    return matrix;
  }

  clear(): void {
    this.selections.clear();
  }
}

/** The best by cosine. `direction` has length 1 and a buffer of its own, since USearch ignores an array's offset. */
export function nearestIn({ ids, numbers }: Matrix, direction: Float32Array, limit: number): Hit[] {
  const count = Math.min(limit, ids.length);
  if (count === 0 || !direction.every(Number.isFinite)) return [];
  const { exactSearch, MetricKind } = load('usearch');
  const { keys, distances } = exactSearch(numbers, direction, direction.length, count, MetricKind.IP, 1);
  const hits = Array.from(keys, (row, at) => ({
    id: ids[Number(row)] ?? '',
    score: 1 - (distances[at] ?? 1),
  }));
  return hits.sort((a, b) => b.score - a.score || (a.id < b.id ? -1 : 1));
}
