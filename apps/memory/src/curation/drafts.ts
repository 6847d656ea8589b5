import type { ImportRow } from '@precedent/contracts';
import { lessonId, type Draft } from '../store/stored-memory.js';

export function importedId(scope: string, sourceId: string): string {
  return lessonId(scope, ['source', sourceId]);
}

/** The memory that a redacted row stands for. `by` is who added a rule by hand. */
export function draftOf(scope: string, row: ImportRow, now: string, by?: string): Draft {
  const { id: sourceId, title, path, hunk: code, pr, url } = row;
  const id = sourceId === undefined ? lessonId(scope, identityOf(row)) : importedId(scope, sourceId);
  const shared = { id, scope, sourceId, title, path, code, pr, url };
  return {
    id,
    apply(current) {
      if (row.kind === 'rule') {
        const createdAt = row.createdAt ?? current?.createdAt ?? now;
        return { ...shared, kind: 'rule', text: row.text.trim(), by: current?.by ?? by, createdAt };
      }
      const comments = row.comments.filter(({ body }) => body);
      const createdAt = row.createdAt ?? comments[0]?.createdAt ?? current?.createdAt ?? now;
      return { ...shared, kind: 'thread', comments, by: comments[0]?.author, createdAt };
    },
  };
}

/** A thread is known by how it began, so that a later export with more replies updates it. */
function identityOf(row: ImportRow): unknown[] {
  if (row.kind === 'rule') return ['rule', row.path, row.text.trim().replace(/\s+/g, ' ')];
  const first = row.comments.find(({ body }) => body);
  return ['thread', row.pr, row.path, row.hunk, first?.author, first?.createdAt, first?.body];
}
