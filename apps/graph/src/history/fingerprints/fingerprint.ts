import { posix } from 'node:path';
import type { Side } from '@precedent/contracts';
import { z } from 'zod';
import type { Edit, Spot } from './edits.js';

/** Hashes of runs of tokens, in base64. No text can be read from them. */
const Hashes = z.string();

const Runs = z.object({
  /** Those that the edit made within its own lines, and those that reach into the code around. */
  inner: Hashes,
  edge: Hashes,
  /** Those that it removed. */
  gone: Hashes,
});
export type Runs = z.infer<typeof Runs>;

/** The fingerprint of one part of a past edit. */
export const Fingerprint = z.object({
  /** Its file, and the names that the file has had since. */
  paths: z.array(z.string()),
  /** How many tokens it added, and how many it removed. */
  added: z.int(),
  removed: z.int(),
  shape: Runs,
  exact: Runs,
});
export type Fingerprint = z.infer<typeof Fingerprint>;

/** Where a change matches a fingerprint. */
export interface FingerprintMatch {
  readonly path: string;
  readonly side: Side;
  readonly line: number;
  readonly endLine: number;
}

/** Of a large edit the lowest hashes are kept, which are a fair sample. */
const MAX_HASHES = 256;
const MAX_LINES_SHOWN = 12;
/** Lines no further apart than this are in one hunk. */
const MAX_GAP = 4;

export function runsOf(made: Iterable<[number, Spot]>, gone: Iterable<[number, Spot]>): Runs {
  const { inner = [], edge = [] } = Object.groupBy(made, ([, spot]) => (spot.inner ? 'inner' : 'edge'));
  return { inner: pack(inner), edge: pack(edge), gone: pack([...gone]) };
}

function pack(runs: readonly [number, Spot][]): string {
  const sample = Uint32Array.from(runs, ([hash]) => hash)
    .sort()
    .subarray(0, MAX_HASHES);
  const bytes = Buffer.alloc(sample.length * 4);
  sample.forEach((hash, at) => bytes.writeUInt32LE(hash, at * 4));
  return bytes.toString('base64');
}

export function unpack(...packed: string[]): number[] {
  return packed.flatMap((text) => {
    const bytes = Buffer.from(text, 'base64');
    return Array.from({ length: bytes.length / 4 }, (_, at) => bytes.readUInt32LE(at * 4));
  });
}

export function found(hashes: readonly number[], among: ReadonlyMap<number, Spot>): Spot[] {
  return hashes.flatMap((hash) => among.get(hash) ?? []);
}

/** A patch may be made from any folder, so a path also matches one that ends in it. */
export function isSameFile({ paths }: Fingerprint, { file }: Edit): boolean {
  const name = file.oldPath ?? file.path;
  return paths.some((path) => path === name || path === file.path || path.endsWith(posix.sep + name));
}

/** The start of the stretch of changed lines that holds most of these spots, and so not an import above it. */
export function matchOf({ file }: Edit, side: Side, spots: readonly Spot[]): FingerprintMatch | undefined {
  const stretches: number[][] = [];
  for (const line of spots.flatMap((spot) => spot.line ?? []).sort((a, b) => a - b)) {
    const last = stretches.at(-1);
    if (last && line - (last.at(-1) ?? line) <= MAX_GAP) last.push(line);
    else stretches.push([line]);
  }
  const [lines = []] = stretches.sort((a, b) => b.length - a.length);
  const [line] = lines;
  if (line === undefined) return undefined;
  return {
    path: file.path,
    side,
    line,
    endLine: lines.findLast((each) => each < line + MAX_LINES_SHOWN) ?? line,
  };
}

export function weightOf(prints: readonly Fingerprint[]): number {
  return prints.reduce((sum, { added, removed }) => sum + added + removed, 0);
}
