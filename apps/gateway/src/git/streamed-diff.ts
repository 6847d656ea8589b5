import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { numberedTree } from './numbered-tree.js';
import type { ObjectStore } from './object-store.js';

/** A line of a file's new version, or a part of a long one. Only the last part ends in LF. */
export interface Piece {
  readonly line: number;
  readonly isAdded: boolean;
  readonly text: string;
}

const PIECE_LENGTH = 16 * 1024;
const HUNK_HEADER = /^@@ -\S+ \+(\d+)/;

/** Gives `read` the new side of a diff between blobs of any size. It goes by way of a file, and is never held whole. */
export function streamDiff<T>(
  store: ObjectStore,
  before: string | undefined,
  after: string,
  read: (pieces: AsyncIterable<Piece>) => Promise<T>,
): Promise<T> {
  return store.withScratch(async ({ git, dir }) => {
    const file = join(dir, 'diff');
    const trees = await Promise.all([numberedTree(git, [before]), numberedTree(git, [after])]);
    await git(['diff-tree', '--patch', '--text', '--unified=3', `--output=${file}`, ...trees]);
    return read(newSide(createReadStream(file, { encoding: 'utf8', highWaterMark: PIECE_LENGTH })));
  });
}

async function* newSide(chunks: AsyncIterable<string>): AsyncGenerator<Piece> {
  let line: number | undefined;
  /** The first character of the row that is being read. Undefined between rows. */
  let mark: string | undefined;
  let rest = '';
  for await (const chunk of chunks) {
    const parts = (rest + chunk).split(/(?<=\n)/);
    const last = parts.at(-1) ?? '';
    rest = last.endsWith('\n') || last.length >= PIECE_LENGTH ? '' : (parts.pop() ?? '');
    for (const part of parts) {
      const text = mark === undefined ? part.slice(1) : part;
      mark ??= part.charAt(0);
      if (mark === '@') line = Number(HUNK_HEADER.exec(part)?.[1]);
      else if (line !== undefined && (mark === '+' || mark === ' ')) {
        yield { line, isAdded: mark === '+', text };
        if (part.endsWith('\n')) line++;
      }
      if (part.endsWith('\n')) mark = undefined;
    }
  }
}
