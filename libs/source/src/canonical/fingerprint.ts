import type { DiffLine } from '@precedent/contracts';
import type { Unit } from '../units/split.js';
import { Surroundings } from './context.js';
import { documentOf } from './document.js';
import { clustersOf, type Cluster, type Edit } from './edits.js';
import { Names } from './names.js';
import type { Document } from './piece.js';
import { plainDocument } from './plain.js';

export interface FileDiff {
  readonly path: string;
  readonly oldPath?: string;
  /** Whether `rows` are the whole file, with removed lines in place, or only a patch's hunks. */
  readonly whole: boolean;
  readonly rows: readonly DiffLine[];
  readonly units: readonly Unit[];
}

export interface PlacedEdit extends Edit {
  /** A digest of what it depends on and is used by, in all the files of the change. */
  readonly context: string;
}

export interface Fingerprinted<F extends FileDiff> extends Cluster<PlacedEdit> {
  readonly file: F;
}

/** Every unit of a change, in clusters, with digests that are equal only for equivalent edits in equivalent places. */
export async function fingerprint<F extends FileDiff>(files: readonly F[]): Promise<Fingerprinted<F>[]> {
  const read = await Promise.all(
    files.map(async (file) => {
      const [before, after] = await Promise.all([sideOf(file, 'old'), sideOf(file, 'new')]);
      return {
        file,
        names: new Names(file.path, after),
        clusters: clustersOf({ old: before, new: after }, file.units),
      };
    }),
  );
  const surroundings = new Surroundings(read.map(({ names }) => names));
  return read.flatMap(({ file, names, clusters }) =>
    clusters.map(({ units, edits }) => ({
      file,
      units,
      edits: edits.map((edit) => ({ ...edit, context: surroundings.digestFor(names, edit) })),
    })),
  );
}

async function sideOf({ path, oldPath, whole, rows }: FileDiff, side: 'old' | 'new'): Promise<Document> {
  const lines = rows.flatMap((row) => {
    if (side === 'old') return row.kind === 'added' ? [] : { line: row.oldLine, text: row.text };
    return row.kind === 'removed' ? [] : { line: row.newLine, text: row.text };
  });
  // A hunk may begin inside a string or a comment, so no parse of it can be trusted.
  if (!whole) return plainDocument(lines, false);
  return documentOf(
    side === 'old' ? (oldPath ?? path) : path,
    lines.map(({ text }) => text),
  );
}
