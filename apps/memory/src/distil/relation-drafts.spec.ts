import { draftsFor } from './relation-drafts.js';

const lesson = (id, createdAt, fields = {}) => ({
  id,
  kind: 'rule',
  createdAt,
  evidence: [],
  wordedFrom: [],
  history: [],
  ...fields,
});

test.each([
  ['duplicates keep the earlier', 'same', {}, 'merged late'],
  ["a person's words outlast a model's", 'same', { wordedFrom: ['m'] }, 'merged early'],
  ['a shared duplicate stays', 'same', { sharesLate: true }, 'merged early'],
  ['a rejection is no duplicate of a rule', 'same', { kind: 'rejection' }, undefined],
  ['nor is a lesson for another place', 'same', { path: 'billing/' }, undefined],
  ['the later of two rivals stands', 'contradicts', {}, 'superseded early'],
  [
    "a person's edit makes a lesson the later",
    'contradicts',
    { affirmedAt: '2026-12-01' },
    'superseded late',
  ],
  [
    'an accepted finding does not',
    'contradicts',
    { evidence: [{ at: '2026-12-01', findingId: 'f' }] },
    'superseded early',
  ],
])('%s', (_, relation, fields, outcome) => {
  const [early, late] = [lesson('early', '2026-01-01', fields), lesson('late', '2026-06-01')];
  const last = draftsFor({ relation }, early, late, 'model', fields.sharesLate ? [late] : []).at(-1);
  expect(last && `${last.note.action} ${last.id}`).toBe(outcome);
});

test.each([
  ['a model worded both', {}, true],
  ['a person wrote one', { wordedFrom: [] }, false],
  ['a person edited one', { history: [{ action: 'edited', reason: 'Edited on request.' }] }, false],
  ['a person taught its words too', { evidence: [{ by: 'ana', at: '2026-01-01' }] }, false],
  ['one was shared', { history: [{ action: 'shared' }] }, false],
])('overlapping lessons, where %s', (_, fields, merges) => {
  const early = lesson('early', '2026-01-01', { wordedFrom: ['m1'], ...fields });
  const late = lesson('late', '2026-06-01', { wordedFrom: ['m2'] });
  const drafts = draftsFor(
    { relation: 'overlaps', wording: { title: 'Both', text: 'Both.' } },
    early,
    late,
    'model',
    [],
  );
  expect(drafts.map(({ note }) => note.action)).toEqual(merges ? ['edited', 'confirmed', 'merged'] : []);
});
