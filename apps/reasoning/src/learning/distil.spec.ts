import { distilQuestion } from './distil.js';

const memory = { kind: 'thread', title: '', createdAt: '2026-01-01T00:00:00.000Z', status: 'active' };
const question = distilQuestion({
  mission: 'Keep habits.',
  material: [
    { ...memory, id: 'm-1', text: 'Use addTax.', merged: true, missed: true, codeAfter: 'addTax(net)' },
  ],
  known: [
    { ...memory, id: 'l-1', kind: 'rule', text: 'Tax is added once.', version: 'v', isRewordable: false },
  ],
});
const ORDINARY = { kind: 'rule', title: 'Tax', text: 'Add tax with addTax, not addVat.', sources: ['m-1'] };
const supports = { id: 'l-1', version: 'v' };

test('the model is told what came of a thread, and which lessons it may not reword', () => {
  expect(question.text).toMatch(
    /lesson="L1".* wording="fixed"[^]*merged="true" missed="true"[^]*became:\naddTax/,
  );
});

test.each([
  ['no new field', {}, {}],
  ['the emptiest values', { supports: '', helper: '', needsJudgement: false, doubt: 'none' }, {}],
  ['nulls', { supports: null, helper: null, needsJudgement: null, doubt: null }, {}],
  ['a doubt', { doubt: 'contested' }, { doubt: 'contested' }],
  ['a helper that its source names', { helper: 'addTax' }, { helper: 'addTax' }],
  ['a helper that no source names', { helper: 'addVat' }, {}],
  ['support alone', { supports: 'L1', title: '', text: '' }, { supports, title: '', text: '' }],
  ['support for a lesson that was not shown', { supports: 'L2' }, {}],
  ['a rejection as support for a rule', { supports: 'L1', kind: 'rejection' }, { kind: 'rejection' }],
])('an answer with %s', (_, written, expected) => {
  const lessons = [{ ...ORDINARY, sources: ['M1'], ...written }];
  expect(question.answer.parse({ lessons })).toEqual([{ ...ORDINARY, ...expected }]);
});
