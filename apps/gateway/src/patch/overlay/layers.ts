import { EXCLUSIONS } from '@precedent/change';
import {
  digest,
  type ChangedFile,
  type Exclusion,
  type Overlay,
  type SentFile,
  type TreeFile,
} from '@precedent/contracts';

/** The paths at which a tree differs from the host's commit. One that is deleted has no file. */
export type Layer = ReadonlyMap<string, SentFile | undefined>;

const PARTLY_SENT: Exclusion = { status: 'failed', reason: 'only its changed lines were sent' };

export function layersOf(
  { unpushed, skipped }: Overlay,
  changed: readonly ChangedFile[],
  isIgnored: (path: string) => boolean,
): Record<'base' | 'head', Layer> {
  const unreviewed = new Map(skipped.map((file) => [file.path, file]));
  const atHead = ({ path, lines, excluded }: ChangedFile): SentFile =>
    lines ? { path, lines } : (unreviewed.get(path) ?? { path, unread: excluded ?? PARTLY_SENT });
  // Deletions come first, since a new file may take the path of one that was renamed.
  const layer = (under: Layer, deleted: readonly string[], written: readonly SentFile[]): Layer =>
    new Map<string, SentFile | undefined>([
      ...under,
      ...deleted.map((path) => [path, undefined] as const),
      ...written.map(
        (file) =>
          [file.path, isIgnored(file.path) ? { path: file.path, unread: EXCLUSIONS.ignored } : file] as const,
      ),
    ]);
  const base = layer(new Map(), unpushed.deleted, unpushed.written);
  const written = changed.filter(({ change }) => change !== 'deleted').map(atHead);
  return { base, head: layer(base, replacedPaths(changed), written) };
}

/** The base's files that a change edits, moves or deletes. */
export function replacedPaths(changed: readonly ChangedFile[]): string[] {
  return changed.flatMap(({ path, oldPath, change }) =>
    change === 'added' || change === 'copied' ? [] : (oldPath ?? path),
  );
}

/**
 * The graph keeps what it learns of a blob by its id, for every review. So a sent file's id is a hash of what was
 * sent, and cannot stand for any other text.
 */
export function treeFileOf(file: SentFile): TreeFile {
  const { path } = file;
  if ('lines' in file)
    return { path, blob: digest(['sent', file.lines], 64), size: Buffer.byteLength(file.lines.join('\n')) };
  const ignored = [EXCLUSIONS.ignored, EXCLUSIONS.fromIgnored, EXCLUSIONS.newlyIgnored].some(
    ({ reason }) => reason === file.unread.reason,
  );
  return { path, blob: digest(['unread'], 64), size: 0, ...(ignored && { ignored }) };
}

/** The graph also keeps a base's files by its id, which must so follow from all that decides them. */
export function baseIdOf({ repository, commit, unpushed }: Overlay, ignore: readonly string[]): string {
  return digest([repository, commit, unpushed, ignore]);
}
