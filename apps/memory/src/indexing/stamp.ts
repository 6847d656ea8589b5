import type { ScopeState } from '@precedent/search-index';
import { DOCUMENT_FORMAT } from './documents.js';

/**
 * The note that says an index holds exactly the memories of one revision. `model` has embedded all of them;
 * without it, some or all are found by keyword only. The size shows whether entries were lost since.
 */
export function stampFor(revision: string, size: number, model = ''): string {
  return [DOCUMENT_FORMAT, revision, size, model].join(' ');
}

/** What the index can be trusted for at this revision, or undefined when it must be checked. */
export function coverageOf({ stamp, size }: ScopeState, revision: string): { model?: string } | undefined {
  const expected = stampFor(revision, size);
  return stamp?.startsWith(expected) ? { model: stamp.slice(expected.length) || undefined } : undefined;
}
