import type { DiffLine } from '@precedent/contracts';
import type { Unit } from '../units/split.js';
import { Surroundings } from './context.js';
import { documentOf } from './document.js';
import { clustersOf, type Cluster, type Edit } from './edits.js';
import { digestOf } from './gist.js';
import { Links } from './links.js';
import { Names } from './names.js';
import type { Document } from './piece.js';
import { plainDocument, type NumberedLine } from './plain.js';
import { RelatedCode, type Codebase, type Related } from './related.js';

export interface FileDiff {
  readonly path: string;
  readonly oldPath?: string;
  /** Whether `rows` are the whole file, with removed lines in place, or only a patch's hunks. */
  readonly whole: boolean;
  readonly rows: readonly DiffLine[];
  readonly units: readonly Unit[];
}

export interface PlacedEdit extends Edit {
  /** A digest of what it depends on and is used by in the files of the change, and of what it uses from others. */
  readonly context: string;
  /** The nearest of that code, for a reader of the edit. */
  readonly related: readonly Related[];
}

export interface Fingerprinted<F extends FileDiff> extends Cluster<PlacedEdit> {
  readonly file: F;
}

/**
 * Every unit of a change, in clusters, with digests that are equal only for equivalent edits in equivalent places.
 * With no `codebase`, nothing outside these files is known.
 */
export async function fingerprint<F extends FileDiff>(
  files: readonly F[],
  codebase?: Codebase,
): Promise<Fingerprinted<F>[]> {
  const read = await Promise.all(
    files.map(async (file) => {
      const lines = linesOn('new', file);
      const [before, after] = await Promise.all([
        sideOf(file.oldPath ?? file.path, linesOn('old', file), file.whole),
        sideOf(file.path, lines, file.whole),
      ]);
      const clusters = clustersOf({ old: before, new: after }, file.units);
      const edits = clusters.flatMap((cluster) => cluster.edits);
      return { file, lines, names: new Names(file.path, after), clusters, edits };
    }),
  );
  const links = new Links(read.map(({ names }) => names));
  const surroundings = new Surroundings(links);
  const relatedCode = new RelatedCode(read, links, codebase);

  const placed = async (home: Names, edit: Edit): Promise<PlacedEdit> => {
    const used = await relatedCode.usedBy(home, edit);
    const imported = used.flatMap(({ path, digest }) => (path === home.path ? [] : digest));
    return {
      ...edit,
      context: digestOf([surroundings.digestFor(home, edit), ...imported.sort()]),
      related: [...used, ...relatedCode.around(home, edit, surroundings.affectedBy(home, edit))],
    };
  };
  return Promise.all(
    read.flatMap(({ file, names, clusters }) =>
      clusters.map(async ({ units, edits }) => ({
        file,
        units,
        edits: await Promise.all(edits.map((edit) => placed(names, edit))),
      })),
    ),
  );
}

function linesOn(side: 'old' | 'new', { rows }: FileDiff): NumberedLine[] {
  return rows.flatMap((row) => {
    if (side === 'old') return row.kind === 'added' ? [] : { line: row.oldLine, text: row.text };
    return row.kind === 'removed' ? [] : { line: row.newLine, text: row.text };
  });
}

async function sideOf(path: string, lines: readonly NumberedLine[], isWhole: boolean): Promise<Document> {
  // A hunk may begin inside a string or a comment, so no parse of it can be trusted.
  if (!isWhole) return plainDocument(lines, false);
  return documentOf(
    path,
    lines.map(({ text }) => text),
  );
}
