import {
  COMMITTED_MEMORY_PATH,
  hasCode,
  messageOf,
  OpenGitChange,
  ReadCommittedMemory,
  type ExportRow,
  type ImportRow,
} from '@precedent/contracts';
import type { Place } from '../../context.js';

/** Reviews read the committed memory without storing it, so an export that is saved over it would drop its rows. */
export async function warnOfCommittedRows(
  { bus, code }: Place,
  exported: readonly ExportRow[],
): Promise<string[]> {
  if (!code || !('dir' in code)) return [];
  try {
    const change = await bus.request(OpenGitChange, { dir: code.dir, base: 'HEAD', head: 'HEAD' });
    const { length } = missingRows((await bus.request(ReadCommittedMemory, { change })).rows, exported);
    const remedy = `git show HEAD:${COMMITTED_MEMORY_PATH} | precedent memory import -`;
    const warning = `Rows of the committed ${COMMITTED_MEMORY_PATH} that this export lacks: ${length}. To keep them when you replace that file, run "${remedy}" and export again.`;
    return length > 0 ? [warning] : [];
  } catch (error) {
    // With no commit, or a file that cannot be read, no review uses any row.
    if (hasCode(error, 'invalid-input', 'too-large')) return [];
    // The export itself is whole, and must work even when the disk is full.
    return [`The export was not compared with ${COMMITTED_MEMORY_PATH}: ${messageOf(error)}`];
  }
}

/** The committed rows that are in force, and would not be if the export took their place. */
export function missingRows(committed: readonly ImportRow[], exported: readonly ExportRow[]): ImportRow[] {
  const held = new Set(
    exported
      // An upgrade retires, in the file's name, the copies that an older release made of its rows.
      .filter(({ status, history }) => status === 'active' || history.at(-1)?.by !== COMMITTED_MEMORY_PATH)
      .flatMap((row) => [
        row.id,
        row.sourceId,
        wordsOf(row),
        ...('evidence' in row ? row.evidence.map(({ sourceId }) => sourceId) : []),
      ]),
  );
  return committed.filter(
    (row) => !('status' in row && row.status !== 'active') && !held.has(row.id ?? wordsOf(row)),
  );
}

function wordsOf(row: ImportRow): string {
  return (row.kind === 'thread' ? row.comments.map(({ body }) => body?.trim()).join('') : row.text).trim();
}
