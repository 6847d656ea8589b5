import type { DatabaseSync, SQLInputValue } from 'node:sqlite';
import { isUint8Array } from 'node:util/types';
import { prepared } from '@precedent/sqlite';
import { z } from 'zod';
import type { Filter, Hit, Search, Selection, TermSearch, Vectors, VectorSearch } from '../search-index.js';
import { bytesOf, termsTable, vectorOf, vectorsTable } from './tables.js';
import type { TermCounts } from './term-counts.js';
import { nearestIn, type Matrix, type VectorCache } from './vector-cache.js';

const Vector = z.custom<Uint8Array>(isUint8Array).transform(vectorOf);
const CountRow = z.object({ count: z.int() });
const MatrixRow = z.object({ id: z.string(), vector: Vector });
const HitRows = z.array(z.object({ id: z.string(), score: z.number() }));
const VectorRows = z.array(z.object({ id: z.string(), text: Vector, path: Vector.nullable() }));

/** A piece of SQL with the values of its question marks. */
interface Clause {
  readonly sql: string;
  readonly values: readonly SQLInputValue[];
}

/** A keyword search scores every match, at a few microseconds each. */
const MATCH_BUDGET = 1500;

const ANY_OF = 'IN (SELECT value FROM json_each(?))';

export function runSearch(
  db: DatabaseSync,
  scope: bigint,
  search: Search,
  cache: VectorCache,
  counts: TermCounts,
): Hit[] {
  if (passesNothing(db, scope, search.filter)) return [];
  if (search.by === 'vector') {
    const length = Math.hypot(...search.query.vector);
    const direction = Float32Array.from(search.query.vector, (value) => value / length);
    const matrix = cache.matrixFor(db, scope, search, (maxBytes) => readMatrix(db, scope, search, maxBytes));
    return matrix ? nearestIn(matrix, direction, search.limit) : nearestInFile(db, scope, search, direction);
  }
  if (search.by === 'terms') return matching(db, scope, search, counts);
  const { sql, values } = entriesPassing(scope, search.filter);
  const select = prepared(db, `SELECT id, 0 AS score FROM entries WHERE ${sql} ORDER BY key DESC LIMIT ?`);
  return HitRows.parse(select.all(...values, BigInt(search.limit)));
}

export function readVectors(
  db: DatabaseSync,
  scope: bigint,
  model: string,
  { filter, limit }: Selection,
): Map<string, Vectors> {
  const { sql, values } = entriesPassing(scope, filter);
  const select = prepared(
    db,
    `
    SELECT id, text_vectors.vector AS text, path_vectors.vector AS path
    FROM (SELECT key, id FROM entries WHERE ${sql} AND model = ? ORDER BY fingerprint, id LIMIT ?)
    CROSS JOIN text_vectors ON text_vectors.entry = key LEFT JOIN path_vectors ON path_vectors.entry = key`,
  );
  const rows = VectorRows.parse(select.all(...values, model, BigInt(limit)));
  return new Map(rows.map(({ id, text, path }) => [id, { text, path: path ?? undefined }]));
}

function nearestInFile(
  db: DatabaseSync,
  scope: bigint,
  { name, query, filter, limit }: VectorSearch,
  direction: Float32Array,
): Hit[] {
  const { sql, values } = entriesPassing(scope, filter);
  // Between vectors of length 1, distance gives the cosine and takes less time.
  const select = prepared(
    db,
    `
    WITH nearest AS MATERIALIZED (
      SELECT entry, vec_distance_l2(vector, ?) AS distance
      FROM entries CROSS JOIN ${vectorsTable(name)} ON entry = key
      WHERE ${sql} AND model = ? ORDER BY distance LIMIT ?
    )
    SELECT id, 1 - distance * distance / 2 AS score FROM nearest CROSS JOIN entries ON key = entry
    WHERE distance IS NOT NULL ORDER BY distance, id`,
  );
  return HitRows.parse(select.all(bytesOf(direction), ...values, query.model, BigInt(limit)));
}

function readMatrix(
  db: DatabaseSync,
  scope: bigint,
  { name, query, filter }: VectorSearch,
  maxBytes: number,
): Matrix | undefined {
  const { sql, values } = entriesPassing(scope, filter);
  const { length, byteLength } = query.vector;
  const { count } = CountRow.parse(
    prepared(db, `SELECT count(*) AS count FROM entries WHERE ${sql}`).get(...values),
  );
  if (count * byteLength >= maxBytes) return undefined;

  const select = db.prepare(`
    SELECT id, vector FROM entries CROSS JOIN ${vectorsTable(name)} ON entry = key
    WHERE ${sql} AND model = ? AND length(vector) = ?`);
  const numbers = new Float32Array(count * length);
  const ids: string[] = [];
  for (const row of select.iterate(...values, query.model, BigInt(byteLength))) {
    const { id, vector } = MatrixRow.parse(row);
    numbers.set(vector, ids.length * length);
    ids.push(id);
  }
  return { ids, numbers: numbers.subarray(0, ids.length * length) };
}

function matching(
  db: DatabaseSync,
  scope: bigint,
  { terms, filter, limit }: TermSearch,
  counts: TermCounts,
): Hit[] {
  const sought = filter?.ids ? terms : rarest(counts.of(db, scope, terms), limit);
  if (sought.length === 0) return [];
  // A term holds no quote, and in quotes even NEAR and OR are words.
  const anyTerm = sought.map((term) => `"${term}"`).join(' OR ');
  const table = termsTable(scope);
  // With the plus, SQLite checks each match against the filter and does not search once for each entry.
  const { sql, values } = allOf([
    { sql: `${table} MATCH ?`, values: [anyTerm] },
    ...keysPassing(scope, filter).map((keys) => ({ ...keys, sql: `+rowid IN (${keys.sql})` })),
  ]);
  const select = prepared(
    db,
    `
    WITH best AS MATERIALIZED (
      SELECT rowid AS entry, -bm25(${table}) AS score FROM ${table} WHERE ${sql} ORDER BY score DESC LIMIT ?
    )
    SELECT id, score FROM best CROSS JOIN entries ON key = entry ORDER BY score DESC, id`,
  );
  return HitRows.parse(select.all(...values, BigInt(limit)));
}

/** In a large scope the commonest terms take nearly all the time and add little to a score, so they are left out. */
function rarest(counted: ReturnType<TermCounts['of']>, enough: number): string[] {
  const kept: string[] = [];
  let matches = 0;
  for (const { term, count } of counted) {
    if (matches + count > MATCH_BUDGET && matches >= enough) break;
    kept.push(term);
    matches += count;
  }
  return kept;
}

/** Many scopes have nothing on a shelf, and a keyword search would read every match to find that out. */
function passesNothing(db: DatabaseSync, scope: bigint, filter: Filter | undefined): boolean {
  return keysPassing(scope, filter).some(({ sql, values }) => !prepared(db, `${sql} LIMIT 1`).get(...values));
}

/** A condition on `entries` that leads SQLite to read only those that pass, so a narrow filter costs little. */
function entriesPassing(scope: bigint, filter: Filter | undefined): Clause {
  const sets = keysPassing(scope, filter);
  if (sets.length === 0) return { sql: 'scope = ?', values: [scope] };
  return allOf(sets.map((keys) => ({ ...keys, sql: `key IN (${keys.sql})` })));
}

/** For each condition, the keys of the scope's entries that meet it. */
function keysPassing(scope: bigint, { allTags = [], anyTag, ids }: Filter = {}): Clause[] {
  const among = (select: string, list: readonly string[]): Clause => ({
    sql: `${select} ${ANY_OF}`,
    values: [scope, JSON.stringify(list.map((text) => text.toWellFormed()))],
  });
  const tagLists = [...(anyTag ? [anyTag] : []), ...allTags.map((tag) => [tag])];
  return [
    ...(ids ? [among('SELECT key FROM entries WHERE scope = ? AND id', ids)] : []),
    ...tagLists.map((tags) =>
      among(
        `SELECT ${tags.length > 1 ? 'DISTINCT' : ''} entry AS key FROM tags WHERE scope = ? AND tag`,
        tags,
      ),
    ),
  ];
}

function allOf(clauses: readonly Clause[]): Clause {
  return {
    sql: clauses.map(({ sql }) => sql).join(' AND '),
    values: clauses.flatMap(({ values }) => values),
  };
}
