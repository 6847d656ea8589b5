import type { RouteKey } from '@precedent/api/browser';
import { withQuery } from '../ui/index.js';

/** Every route whose answer can change when a memory does. */
export const SHOWS_MEMORY: RouteKey[] = [
  'GET /memories',
  'GET /memories/{id}',
  'GET /memory/search',
  'GET /playbook',
  'GET /patterns',
  'GET /files/history',
  'GET /reviews/{id}/verdicts',
  'GET /insights',
];

export function pageOf(scope: string, id: string): string {
  return withQuery(`/memory/${encodeURIComponent(id)}`, { scope });
}
