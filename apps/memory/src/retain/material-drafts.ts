import { exclusionByPath } from '@precedent/change';
import {
  hasCode,
  type ChangeRow,
  type ExportRow,
  type MemoryRecord,
  type ThreadRow,
} from '@precedent/contracts';
import { parsePatch } from '@precedent/diff';
import { diffText } from '@precedent/source';
import { lifeCycleOf, type Draft, type Note } from '../store/draft.js';
import { importedId, MAX_UNITS, memoryId, partId } from '../store/ids.js';

export function threadDraft(row: ThreadRow, note: Note, now: string): Draft {
  const { id: sourceId, title, path, hunk: code, pr, url, author } = row;
  const { merged, missed, codeBefore, codeAfter } = row;
  const comments = row.comments.flatMap(({ body, ...rest }) => (body ? { ...rest, body } : []));
  const [first] = comments;
  // A thread is known by how it began, so that a later export with more replies updates it.
  const id =
    sourceId === undefined
      ? memoryId('thread', [pr, path, code, first?.createdAt, first?.body])
      : importedId('thread', sourceId);
  return {
    id,
    note: { ...note, action: 'edited' },
    apply: (current) => ({
      ...lifeCycleOf(current),
      ...{ id, sourceId, title, path, code, pr, url, author, comments },
      ...{ merged, missed, codeBefore, codeAfter },
      kind: 'thread',
      by: first?.author,
      createdAt: row.createdAt ?? first?.createdAt ?? current?.createdAt ?? now,
    }),
  };
}

/** One memory for each hunk, since a whole diff embeds as nothing in particular. */
export function changeDrafts(row: ChangeRow, note: Note, now: string): [Draft, ...Draft[]] {
  const { id: sourceId, title, text, outcome, pr, url, author, otherPaths } = row;
  const firstId =
    sourceId === undefined ? memoryId('change', [pr, url, title, text]) : importedId('change', sourceId);
  const draftOf = (unit: Unit, id: string): Draft => ({
    id,
    note: { ...note, action: 'edited' },
    apply: (current) => ({
      ...lifeCycleOf(current),
      ...{ id, sourceId, title, text, outcome, pr, url, author, otherPaths, ...unit },
      kind: 'change',
      partOf: id === firstId ? undefined : firstId,
      createdAt: row.createdAt ?? current?.createdAt ?? now,
    }),
  });
  const [first = { path: row.path, code: row.hunk }, ...others] = row.diff ? unitsOf(row.diff) : [];
  return [draftOf(first, firstId), ...others.map((unit, at) => draftOf(unit, partId(firstId, at)))];
}

/** An export brings its own history, and does not undo what has happened here since. */
export function exportedDraft({ format, ...record }: ExportRow): Draft {
  const lastChange = ({ history }: MemoryRecord): string => history.at(-1)?.at ?? '';
  return {
    id: record.id,
    note: null,
    apply: (current) => (current && lastChange(current) >= lastChange(record) ? current : record),
  };
}

type Unit = Pick<MemoryRecord, 'path' | 'code'>;

function unitsOf(diff: string): Unit[] {
  try {
    return parsePatch(diff)
      .files.filter(({ path }) => !exclusionByPath(path, { ignore: [] }))
      .flatMap(({ path, hunks }) => hunks.map(({ lines }) => ({ path, code: diffText(lines) })))
      .slice(0, MAX_UNITS);
  } catch (error) {
    if (!hasCode(error, 'invalid-input')) throw error;
    return [{ code: diff }];
  }
}
