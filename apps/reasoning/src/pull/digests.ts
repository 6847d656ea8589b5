import { digest, type DiffLine } from '@precedent/contracts';
import type { Fingerprinted, Unit } from '@precedent/source';
import type { ReviewFile, SideLine } from '../change/source-file.js';

// These are written into comments on the host, so their output must never change.

/** Tells whether the code of a finding or a question has been edited. It holds no line number, so it outlasts a rebase. */
export function unitDigest({ path, lines }: Unit): string {
  return digest([path, lines.map(({ kind, text }) => [kind, text])], 12);
}

/** For each unit, a digest of the code that it uses or is used by. */
export function contextDigests(fingerprinted: readonly Fingerprinted<ReviewFile>[]): Map<Unit, string> {
  return new Map(
    fingerprinted.flatMap(({ units, edits }) => {
      const context = digest(
        edits.map((edit) => edit.context),
        12,
      );
      return units.map((unit) => [unit, context] as const);
    }),
  );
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

/** The quoted lines themselves, if they are still there. */
export function quoteIn(quoted: string, lines: readonly SideLine[]): string | undefined {
  const [start] = placesOf(quoted, lines);
  if (start === undefined) return undefined;
  const found = lines.filter(({ line }) => line >= start).slice(0, Number.parseInt(quoted, 10));
  return found.map(({ text }) => text).join('\n');
}

export function unitAt(units: readonly Unit[], side: 'new' | 'old', line: number): Unit | undefined {
  const isThere = (row: DiffLine): boolean =>
    side === 'new'
      ? row.kind !== 'removed' && row.newLine === line
      : row.kind !== 'added' && row.oldLine === line;
  return units.find(({ lines }) => lines.some(isThere));
}
