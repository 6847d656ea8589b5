import { crc32 } from 'node:zlib';
import type { DiffLine } from '@precedent/contracts';

/** The embedding model reads 256 tokens, which is about this much code. */
const CHUNK_CHARS = 700;
const USUAL_LINES = 12;

/** Cuts after lines chosen by their hash, so two versions share every chunk but those around a difference. */
export function chunksOf(rows: readonly DiffLine[]): string[] {
  const chunks: string[] = [];
  let chunk = '';
  for (const { kind, text } of rows) {
    const line = `${kind === 'removed' ? '-' : ''}${text.trim()}\n`.slice(0, CHUNK_CHARS).toWellFormed();
    if (chunk.length + line.length > CHUNK_CHARS) {
      chunks.push(chunk);
      chunk = '';
    }
    chunk += line;
    if (line.length > 8 && crc32(line) % USUAL_LINES === 0) {
      chunks.push(chunk);
      chunk = '';
    }
  }
  return chunk ? [...chunks, chunk] : chunks;
}

/** The cosine between the sums of two texts' chunks, each weighted by its length. */
export function similarityOf(
  one: readonly string[],
  other: readonly string[],
  vectors: ReadonlyMap<string, readonly number[]>,
): number {
  const [a, b] = [pooled(one, vectors), pooled(other, vectors)];
  return dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b)) || 0;
}

function pooled(chunks: readonly string[], vectors: ReadonlyMap<string, readonly number[]>): number[] {
  const sum: number[] = [];
  for (const chunk of chunks) {
    vectors.get(chunk)?.forEach((value, at) => (sum[at] = (sum[at] ?? 0) + value * chunk.length));
  }
  return sum;
}

function dot(a: readonly number[], b: readonly number[]): number {
  return a.reduce((sum, value, at) => sum + value * (b[at] ?? 0), 0);
}
