import { NO_RULES } from '@precedent/contracts';
import { NOTHING_RECALLED } from './precedents.js';
import { listPrecedents } from './related-precedents.js';

const memory = (id: string, fields = {}) => ({
  id,
  kind: 'rule',
  title: id,
  text: id,
  evidence: [],
  score: 1,
  ...fields,
});
const hits = [
  memory('loose'),
  memory('close', { isClose: true, score: 2, evidence: [{ memoryId: 'its source' }] }),
  memory('its source', { kind: 'thread', path: 'a.ts' }),
  memory('same file', { path: 'a.ts' }),
  memory('rejection', { kind: 'rejection' }),
  memory('thread', { kind: 'thread', text: 'ana: Why?\n\nBo Li: The ledger closes at noon.' }),
];
const consulted = {
  rulebook: { ...NO_RULES, rules: [memory('rule', { reason: 'Floats caused the March refunds.' })] },
  recalled: { ...NOTHING_RECALLED, byPath: new Map([['a.ts', hits]]) },
  notes: { recalled: [] },
};
const silent = { candidates: [], questions: [] };

test.each([
  ['no model', {}, undefined, ['close', 'same file']],
  ['a model that used none', {}, silent, []],
  ['a citation', { raised: [{ path: 'a.ts', citations: [{ memoryId: 'rule' }] }] }, silent, ['rule']],
  ['a withheld finding', { withheld: [{ path: 'a.ts', memoryId: 'rejection' }] }, silent, ['rejection']],
  [
    'an uncited repeat of a rule',
    {},
    { ...silent, candidates: [{ path: 'a.ts', impact: 'Floats caused the March refunds, too.' }] },
    ['rule'],
  ],
  [
    'a question that repeats a comment',
    {},
    { ...silent, questions: ['The ledger closes at noon?'] },
    ['thread'],
  ],
])('the precedents of a review with %s', (_, reported, written, ids) => {
  const listed = listPrecedents(consulted, { raised: [], withheld: [], ...reported }, written);
  expect(listed.map(({ memoryId }) => memoryId)).toEqual(ids);
});
