import type { DatabaseSync } from 'node:sqlite';
import { prepared } from '@precedent/sqlite';
import { z } from 'zod';
import type { VectorName } from '../search-index.js';

const VersionRow = z.object({ version: z.string() });

export const VECTOR_NAMES: readonly VectorName[] = ['text', 'path'];

/** One table for each scope, so that one team's vocabulary has no weight in another's ranking. */
export const termsTable = (scope: bigint): string => `terms_${scope}`;
export const vocabularyTable = (scope: bigint): string => `vocabulary_${scope}`;
export const vectorsTable = (name: VectorName): string => `${name}_vectors`;

/** Changes with every write to the scope, by any process. */
export function versionOf(db: DatabaseSync, scope: bigint): string {
  return VersionRow.parse(prepared(db, 'SELECT version FROM scopes WHERE key = ?').get(scope)).version;
}

export function bytesOf(vector: Float32Array): Uint8Array {
  return new Uint8Array(vector.buffer, vector.byteOffset, vector.byteLength);
}

/** SQLite gives each blob a buffer of its own, which need not be copied. */
export function vectorOf(bytes: Uint8Array): Float32Array {
  return new Float32Array((bytes.byteLength === bytes.buffer.byteLength ? bytes : bytes.slice()).buffer);
}
