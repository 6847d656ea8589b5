import type { DatabaseSync } from 'node:sqlite';
import { isUint8Array } from 'node:util/types';
import { prepared } from '@precedent/sqlite';
import { z } from 'zod';
import type { VectorSearch } from '../search-index.js';
import { DotProducts } from './dot-products.js';
import { bytesOf, vectorsTable } from './tables.js';

/** Enough for 170,000 vectors of the default model. */
const MAX_BYTES = 256 * 1024 * 1024;
/** However small, a matrix takes gigabytes of address space, so there must not be thousands. */
const MIN_BYTES = MAX_BYTES / 256;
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
  /** The rows that pass each filter of tags that has been asked for. */
  readonly passing = new Map<string, Int32Array>();
  private readonly keys: readonly number[];

  constructor(
    private readonly rows: ReadonlyMap<number, number>,
    readonly products: DotProducts,
  ) {
    this.keys = [...rows.keys()];
  }

  /** Of these entries, or of all. */
  rowsOf(keys: readonly number[] = this.keys): Int32Array {
    return Int32Array.from(keys.map((key) => this.rows.get(key)).filter((row) => row !== undefined));
  }

  /** The best of these rows by cosine. */
  nearest(query: Float32Array, rows: Int32Array, limit: number): Scored[] {
    const { products } = this;
    products.setQuery(bytesOf(query));
    const best: Scored[] = [];
    let bar = -Infinity;
    for (const row of rows) {
      const score = products.of(row);
      if (score > bar) bar = admit(best, { key: this.keys[row] ?? NaN, score }, limit) ?? bar;
    }
    const length = Math.hypot(...query);
    return best.map(({ key, score }) => ({ key, score: score / length }));
  }
}

/** Puts it in its place, and gives the score that this pushes out. */
function admit(best: Scored[], next: Scored, limit: number): number | undefined {
  best.splice(best.findLastIndex(({ score }) => score >= next.score) + 1, 0, next);
  return best.length > limit ? best.pop()?.score : undefined;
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
      if (slot.matrix) total += Math.max(MIN_BYTES, slot.matrix.products.byteLength);
      if (total > MAX_BYTES) Object.assign(slot, { scans: 0, matrix: undefined });
    }
  }
}

function load(db: DatabaseSync, scope: bigint, size: number, { name, query }: VectorSearch): Matrix {
  const { byteLength } = query.vector;
  const select = db.prepare(`
    SELECT key, vector FROM entries CROSS JOIN ${vectorsTable(name)} ON entry = key
    WHERE scope = ? AND model = ? AND length(vector) = ?`);
  const products = new DotProducts(size, byteLength);
  const rows = new Map<number, number>();
  for (const row of select.iterate(scope, query.model, BigInt(byteLength))) {
    const { key, vector } = VectorRow.parse(row);
    products.setRow(rows.size, vector);
    rows.set(key, rows.size);
  }
  return new Matrix(rows, products);
}
