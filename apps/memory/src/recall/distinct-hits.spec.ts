import type { RecalledMemory } from '@precedent/contracts';
import { bestHits } from './distinct-hits.js';

const HITS = [
  { id: 'section', kind: 'document', document: 'AGENTS.md', score: 4, evidence: [] },
  { id: 'lesson', kind: 'rule', score: 3, evidence: [{ memoryId: 'thread', pr: 1 }] },
  { id: 'other', kind: 'bug', score: 2, evidence: [] },
  { id: 'thread', kind: 'thread', score: 1, evidence: [] },
] as RecalledMemory[];

test.each([
  [{ limit: 9 }, ['section', 'lesson', 'other']],
  [{ limit: 1, apart: true }, ['lesson', 'thread']],
])('the best hits for %j are %j', (asked, ids) => {
  expect(bestHits(HITS, asked).map(({ id }) => id)).toEqual(ids);
});
