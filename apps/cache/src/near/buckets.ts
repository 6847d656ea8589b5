import { crc32 } from 'node:zlib';
import { digest, type DiffLine, type LongEdit } from '@precedent/contracts';

const SALTS = ['a', 'b', 'c'];
/** Shorter lines, such as a closing brace, are in every function. */
const MIN_LINE_CHARS = 12;

/** Cheap keys that similar edits likely share: their names, and min-hashes of their lines, which survive a rename. */
export function bucketsOf({ setting, names, rows }: LongEdit): string[] {
  return [names, ...SALTS.map((salt) => minHash(rows, salt))].map((mark) => digest([setting, mark]));
}

function minHash(rows: readonly DiffLine[], salt: string): number {
  const lines = rows.map(({ text }) => text.trim()).filter((text) => text.length >= MIN_LINE_CHARS);
  return lines.reduce((least, text) => Math.min(least, crc32(salt + text)), Infinity);
}
