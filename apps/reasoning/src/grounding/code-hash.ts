import { digest } from '@precedent/contracts';
import { enclosing } from '@precedent/source';
import { linesOn, type SourceFile } from '../change/source-file.js';
import type { Location } from './locate-quote.js';

/**
 * Names the code that a finding was judged on, since rejecting a security finding holds only while that stays
 * the same: the definition around all of the quote, or else as much of the file as is known.
 */
export function codeHashOf(file: SourceFile, place: Location): string {
  const head = linesOn('new', file.rows);
  const removed = place.side === 'old';
  const around = removed
    ? enclosing(file.definitions, whereItStood(file, place.line) - 1, whereItStood(file, place.endLine))
    : enclosing(file.definitions, place.line, place.endLine);
  const code = around ? head.filter(({ line }) => line >= around.startLine && line <= around.endLine) : head;
  return digest([...code, ...(removed ? place.lines : [])].map((row) => row.text));
}

/** The line at head that follows a removed one. */
export function whereItStood({ rows }: SourceFile, oldLine: number): number {
  const index = rows.findIndex((row) => row.kind !== 'added' && row.oldLine === oldLine);
  return linesOn('new', rows.slice(index))[0]?.line ?? Infinity;
}
