import { missingRows } from './committed-rows.js';

const stored = {
  format: 2,
  id: 'l-1',
  kind: 'rule',
  text: 'Use cents.',
  status: 'active',
  evidence: [],
  history: [],
};
const retiredBy = (by: string) => ({ ...stored, status: 'retired', history: [{ by }] });
const written = { id: 'r1', kind: 'rule', text: 'Use cents.' };

test.each([
  ['was never imported', written, [], 1],
  ['was imported', written, [{ ...stored, sourceId: 'r1' }], 0],
  ['joined a lesson of the same words', written, [{ ...stored, evidence: [{ sourceId: 'r1' }] }], 0],
  ['has no id, and was imported', { ...written, id: undefined }, [stored], 0],
  ['a person has retired', stored, [retiredBy('ann')], 0],
  ['an upgrade has retired', stored, [retiredBy('.precedent/memory.jsonl')], 1],
  ['the file itself gives as retired', retiredBy('ann'), [], 0],
])('a committed row that %s', (_, row, exported, missing) => {
  expect(missingRows([row], exported)).toHaveLength(missing);
});
