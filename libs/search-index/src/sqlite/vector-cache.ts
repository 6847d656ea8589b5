import type { DatabaseSync } from 'node:sqlite';
import { isUint8Array } from 'node:util/types';
import { prepared } from '@precedent/sqlite';
import { z } from 'zod';
import type { VectorSearch } from '../search-index.js';
import { vectorsTable } from './tables.js';

/** Enough for 170,000 vectors of the default model. */
const MAX_BYTES = 256 * 1024 * 1024;
/** Loading costs a few scans, which a scope that is searched once between writes would never win back. */
const SCANS_BEFORE_LOADING = 3;

const ScopeRow = z.object({ version: z.string(), size: z.int() });
const VectorRow = z.object({ key: z.int(), vector: z.custom<Uint8Array>(isUint8Array) });

export interface Scored {
  readonly key: number;
  readonly score: number;
}

/** One scope's vectors of one name and model, side by side in memory. */
export class Matrix {
  /** The searches of a batch often differ only in their filter. */
  private last: { readonly query: Float32Array; readonly products: Float32Array } | undefined;

  /** The rows that pass each filter of tags that has been asked for. */
  readonly passing = new Map<string, Int32Array>();
  private readonly keys: readonly number[];

  constructor(
    private readonly rows: ReadonlyMap<number, number>,
    readonly values: Float32Array,
  ) {
    this.keys = [...rows.keys()];
  }

  /** Of these entries, or of all. */
  rowsOf(keys: readonly number[] = this.keys): Int32Array {
    return Int32Array.from(keys.flatMap((key) => this.rows.get(key) ?? []));
  }

  /** The best of these rows by cosine. */
  nearest(query: Float32Array, rows: Int32Array, limit: number): Scored[] {
    if (this.last?.query !== query)
      this.last = { query, products: new Float32Array(this.rows.size).fill(NaN) };
    const { products } = this.last;
    multiply(
      this.values,
      rows.filter((row) => Number.isNaN(products[row])),
      query,
      products,
    );
    const best: Scored[] = [];
    let bar = -Infinity;
    for (const row of rows) {
      const score = products[row] ?? NaN;
      if (!(score > bar)) continue;
      const key = this.keys[row] ?? NaN;
      best.splice(best.findLastIndex((other) => other.score >= score) + 1, 0, { key, score });
      if (best.length > limit) bar = best.pop()?.score ?? bar;
    }
    const length = Math.hypot(...query);
    return best.map(({ key, score }) => ({ key, score: score / length }));
  }
}

/** Four rows at once: they share each value of the query, and no addition waits for the one before. */
function multiply(
  values: Float32Array,
  rows: Int32Array,
  vector: Float32Array,
  products: Float32Array,
): void {
  const query = Float64Array.from(vector);
  const { length } = query;
  for (let next = 0; next < rows.length; next += 4) {
    const first = rows[next] ?? 0;
    const [second, third, fourth] = [
      rows[next + 1] ?? first,
      rows[next + 2] ?? first,
      rows[next + 3] ?? first,
    ];
    let a = 0,
      b = 0,
      c = 0,
      d = 0;
    const p = (first * length) | 0,
      q = (second * length) | 0,
      r = (third * length) | 0,
      s = (fourth * length) | 0;
    for (let at = 0; at < length; at++) {
      const value = query[at] ?? 0;
      a += (values[p + at] ?? 0) * value;
      b += (values[q + at] ?? 0) * value;
      c += (values[r + at] ?? 0) * value;
      d += (values[s + at] ?? 0) * value;
    }
    [products[first], products[second], products[third], products[fourth]] = [a, b, c, d];
  }
}

interface Slot {
  readonly version: string;
  scans: number;
  matrix?: Matrix;
}

/** Holds the vectors of scopes that are searched again and again, until any process writes to them. */
export class VectorCache {
  /** The one used longest ago comes first. */
  private readonly slots = new Map<string, Slot>();

  /** Undefined when the file is to be scanned instead. */
  matrixFor(db: DatabaseSync, scope: bigint, search: VectorSearch): Matrix | undefined {
    const { name, query } = search;
    const select = prepared(db, 'SELECT version, size FROM scopes WHERE key = ?');
    const { version, size } = ScopeRow.parse(select.get(scope));
    const id = JSON.stringify([String(scope), name, query.model, query.vector.length]);
    const held = this.slots.get(id);
    const slot = held?.version === version ? held : { version, scans: 0 };
    this.slots.delete(id);
    this.slots.set(id, slot);

    const bytes = size * query.vector.byteLength;
    if (!slot.matrix && slot.scans++ >= SCANS_BEFORE_LOADING && bytes <= MAX_BYTES) {
      this.makeRoom(bytes);
      slot.matrix = load(db, scope, size, search);
    }
    return slot.matrix;
  }

  clear(): void {
    this.slots.clear();
  }

  private makeRoom(bytes: number): void {
    let total = bytes;
    for (const slot of [...this.slots.values()].reverse()) {
      total += slot.matrix?.values.byteLength ?? 0;
      if (total > MAX_BYTES) Object.assign(slot, { scans: 0, matrix: undefined });
    }
  }
}

function load(db: DatabaseSync, scope: bigint, size: number, { name, query }: VectorSearch): Matrix {
  const { length, byteLength } = query.vector;
  const select = db.prepare(`
    SELECT key, vector FROM entries CROSS JOIN ${vectorsTable(name)} ON entry = key
    WHERE scope = ? AND model = ? AND length(vector) = ?`);
  const values = new Float32Array(size * length);
  const bytes = new Uint8Array(values.buffer);
  const rows = new Map<number, number>();
  for (const row of select.iterate(scope, query.model, BigInt(byteLength))) {
    const { key, vector } = VectorRow.parse(row);
    bytes.set(vector, rows.size * byteLength);
    rows.set(key, rows.size);
  }
  return new Matrix(rows, values);
}
