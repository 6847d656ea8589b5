import type { DatabaseSync } from 'node:sqlite';
import { isUint8Array } from 'node:util/types';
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

  /** The entries that pass each filter of tags that has been asked for. */
  readonly passing = new Map<string, readonly number[]>();

  constructor(
    private readonly rows: ReadonlyMap<number, number>,
    readonly values: Float32Array,
  ) {}

  /** The best of these entries, or of all, by cosine. */
  nearest(query: Float32Array, keys: readonly number[] | undefined, limit: number): Scored[] {
    if (this.last?.query !== query)
      this.last = { query, products: new Float32Array(this.rows.size).fill(NaN) };
    const { products } = this.last;
    const best: Scored[] = [];
    let bar = -Infinity;
    for (const key of keys ?? this.rows.keys()) {
      const row = this.rows.get(key);
      if (row === undefined) continue;
      if (Number.isNaN(products[row])) products[row] = productAt(this.values, row * query.length, query);
      const score = products[row] ?? NaN;
      if (!(score > bar)) continue;
      best.splice(best.findLastIndex((other) => other.score >= score) + 1, 0, { key, score });
      if (best.length > limit) bar = best.pop()?.score ?? bar;
    }
    const length = Math.hypot(...query);
    return best.map(({ key, score }) => ({ key, score: score / length }));
  }
}

/** Four sums at once, since each addition would otherwise wait for the one before. */
function productAt(values: Float32Array, start: number, query: Float32Array): number {
  let a = 0,
    b = 0,
    c = 0,
    d = 0,
    at = 0;
  for (; at + 3 < query.length; at += 4) {
    a += (values[start + at] ?? 0) * (query[at] ?? 0);
    b += (values[start + at + 1] ?? 0) * (query[at + 1] ?? 0);
    c += (values[start + at + 2] ?? 0) * (query[at + 2] ?? 0);
    d += (values[start + at + 3] ?? 0) * (query[at + 3] ?? 0);
  }
  for (; at < query.length; at++) a += (values[start + at] ?? 0) * (query[at] ?? 0);
  return a + b + c + d;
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
    const select = db.prepare('SELECT version, size FROM scopes WHERE key = ?');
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
