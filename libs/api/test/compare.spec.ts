import { compare } from '../src/compare.js';

const without = { findings: [{ id: 'rejected', citations: [] }], withheld: [] };
const remembering = {
  findings: [{ id: 'cited', citations: [{ memoryId: 'm' }] }],
  withheld: [{ findingId: 'rejected', memoryId: 'n' }],
};
const CREDIT = {
  isFair: true,
  added: ['cited'],
  silenced: ['rejected'],
  unexplained: { without: [], with: [] },
};
const NO_CLAIM = {
  isFair: false,
  added: [],
  silenced: [],
  unexplained: { without: ['rejected'], with: ['cited'] },
};

test.each([
  ['complete', 'complete', CREDIT],
  ['failed', 'complete', NO_CLAIM],
  ['complete', 'failed', NO_CLAIM],
  ['partial', 'complete', NO_CLAIM],
  ['complete', 'partial', NO_CLAIM],
])('%s without memory and %s with it', (first, second, expected) => {
  expect(compare('c', { ...without, status: first }, { ...remembering, status: second })).toMatchObject(
    expected,
  );
});

test('memory is credited only with what cites it, or what it withheld', () => {
  const raised = (...ids) => ids.map((id) => ({ id, citations: id === 'cited' ? [{}] : [] }));
  const without = {
    status: 'complete',
    findings: raised('same', 'rejected', 'missed', 'said'),
    withheld: [],
  };
  const withheld = [{ findingId: 'rejected', memoryId: 'r-1' }, { findingId: 'said' }];

  expect(
    compare('c', without, { status: 'complete', findings: raised('same', 'cited', 'lucky'), withheld }),
  ).toMatchObject({
    added: ['cited'],
    silenced: ['rejected'],
    unchanged: ['same'],
    unexplained: { without: ['missed', 'said'], with: ['lucky'] },
  });
});
