import { headlineOf, pairsOf } from './pairs.js';

const plain = (id) => ({ id, severity: 'major', citations: [] });
const citing = (id) => ({ ...plain(id), citations: [{ memoryId: 'm' }] });
const comparison = {
  without: { findings: ['quiet', 'backed', 'same', 'lost'].map(plain) },
  with: {
    findings: [citing('new'), citing('backed'), plain('same'), plain('luck')],
    withheld: [{ findingId: 'quiet' }],
  },
  isFair: true,
  added: ['new'],
  silenced: ['quiet'],
  unchanged: ['backed', 'same'],
  unexplained: { without: ['lost'], with: ['luck'] },
};

test('memory is credited only with what it cites or withholds, and only when both reviews are whole', () => {
  const pairs = pairsOf(comparison);
  const ids = Object.entries(pairs).map(([group, held]) =>
    [group, ...held.map(({ finding }) => finding.id)].join(' '),
  );
  expect(ids).toEqual([
    'added new',
    'silenced quiet',
    'backed backed',
    'unchanged same',
    'unexplained luck lost',
  ]);
  expect(headlineOf(pairs, true)).toBe('Memory added 1 finding, silenced 1 and backed 1 with a precedent.');
  expect(headlineOf({ ...pairs, added: [], silenced: [], backed: [] }, true)).toBe(
    'Memory changed no finding here.',
  );
  expect(pairsOf({ ...comparison, isFair: false }).backed).toEqual([]);
  expect(headlineOf(pairs, false)).toBe('These two cannot be compared fairly.');
});
