import { digest, type DiffLine } from '@precedent/contracts';
import type { Unit } from '@precedent/source';
import type { SideLine } from '../change/source-file.js';

// These are written into comments on the host, so their output must never change.

/** Holds no line number, so it outlasts a rebase; and every line that a model was shown of the unit. */
export function unitDigest({ path, lines }: Unit): string {
  return digest([path, lines.map(({ kind, text }) => [kind, text])], 12);
}

export function quoteDigest(lines: readonly string[]): string {
  return `${lines.length}:${digest(
    lines.map((line) => line.trim()),
    10,
  )}`;
}

/** Where the quoted lines start now. */
export function placesOf(quoted: string, lines: readonly SideLine[]): number[] {
  const count = Number.parseInt(quoted, 10);
  const texts = lines.map(({ text }) => text);
  return lines.flatMap(({ line }, at) => (quoteDigest(texts.slice(at, at + count)) === quoted ? line : []));
}

export function unitAt(units: readonly Unit[], side: 'new' | 'old', line: number): Unit | undefined {
  const isThere = (row: DiffLine): boolean =>
    side === 'new'
      ? row.kind !== 'removed' && row.newLine === line
      : row.kind !== 'added' && row.oldLine === line;
  return units.find(({ lines }) => lines.some(isThere));
}
