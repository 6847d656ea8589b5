import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { jest } from '@jest/globals';
import { AddMemory, RecordVerdict } from '@precedent/contracts';
import { SamenessService } from '../src/sameness/sameness.service.js';
import { noTimeout, otherIssue, reworded } from './findings.js';
import { scope, startMemory } from './harness.js';

const POLICY = 'The proxy sets a deadline.';
const elsewhere = {
  ...reworded,
  path: 'src/shipping.ts',
  symbol: 'ship',
  quote: 'const reply = await fetch(carrierUrl);',
  codeHash: 'code-2',
};

async function outcomeOf(memory, finding) {
  const { withheld, doubtful } = await memory.screen(finding);
  return withheld.length > 0 ? 'withheld' : doubtful.length > 0 ? 'doubtful' : 'shown';
}

const slowQuery = {
  title: 'The query has no timeout',
  fix: 'Set statement_timeout.',
  quote: 'await db.query(sql);',
};
const edited = { ...reworded, codeHash: 'edited' };

test.each([
  ['on other code', elsewhere, 'withheld', 'shown'],
  ['on its line, in the edited function', edited, 'withheld', 'withheld'],
  ['on another line of its function', { ...edited, quote: 'await fetch(b);' }, 'withheld', 'doubtful'],
  ['on an equal line in another function', { ...edited, symbol: 'refund' }, 'withheld', 'shown'],
  ['on an equal line in no known function', { ...edited, symbol: undefined }, 'withheld', 'doubtful'],
  ['of a database call', { ...elsewhere, ...slowQuery }, 'doubtful', 'shown'],
  ['as a vulnerability', { ...elsewhere, category: 'security' }, 'shown', 'shown'],
  ['as a vulnerability in all but category', { ...elsewhere, impact: 'It allows SSRF.' }, 'shown', 'shown'],
])(
  'the rejected issue %s, after a policy and after a false positive',
  async (_, finding, afterKind, afterOnce) => {
    const memory = await startMemory();
    await memory.reject(noTimeout, POLICY);
    expect(await outcomeOf(memory, finding)).toBe(afterKind);
    await memory.reject(noTimeout, 'False positive.');
    expect(await outcomeOf(memory, finding)).toBe(afterOnce);
  },
);

test.each([
  [POLICY, 'once', 'shown'],
  ['False positive.', 'kind', 'withheld'],
] as const)('the reach that is given overrides %j', async (reason, reach, outcome) => {
  const memory = await startMemory();
  await memory.reject(noTimeout, reason);
  await memory.bus.request(RecordVerdict, { findingId: noTimeout.id, verdict: 'reject', reach });
  expect(await outcomeOf(memory, elsewhere)).toBe(outcome);
});

test('rejecting a vulnerability silences nothing on other code', async () => {
  const memory = await startMemory();
  await memory.reject({ ...noTimeout, category: 'security' }, POLICY);
  expect(await outcomeOf(memory, elsewhere)).toBe('shown');
});

test('an accepted finding is not even doubted', async () => {
  const memory = await startMemory();
  await memory.accept(elsewhere);
  await memory.reject(noTimeout, POLICY);
  expect(await outcomeOf(memory, elsewhere)).toBe('shown');
});

test.each([
  ['correctness', 'doubtful'],
  ['security', 'shown'],
] as const)('another %s issue that was given the rejected id elsewhere is %s', async (category, outcome) => {
  const memory = await startMemory();
  await memory.reject({ ...noTimeout, category });
  const other = { ...noTimeout, category, title: 'Card numbers are sent in the clear', impact: '', fix: '' };
  expect(await outcomeOf(memory, other)).toBe(outcome);
});

test('a doubtful pair carries the rejection, unless the rejected finding is raised beside it', async () => {
  const memory = await startMemory();
  const { rejection } = await memory.reject(noTimeout, 'False positive.');
  expect((await memory.screen(otherIssue)).doubtful).toMatchObject([
    { findingId: otherIssue.id, memoryId: rejection.id, rejection: { reach: 'once', code: noTimeout.quote } },
  ]);
  expect((await memory.screen(noTimeout, otherIssue)).doubtful).toEqual([]);
});

test.each([
  [undefined, 'withheld'],
  ['src/', 'withheld'],
  ['scripts/', 'shown'],
  ['src/payments.ts', 'doubtful'],
])('a rejection added by hand with the path %s leaves a finding %s', async (path, outcome) => {
  const memory = await startMemory();
  const words = { title: 'No timeout on an HTTP call', text: 'Give fetch a timeout signal.', reason: POLICY };
  await memory.bus.request(AddMemory, { scope, kind: 'rejection', ...words, path });
  expect(await outcomeOf(memory, elsewhere)).toBe(outcome);
});

test('among many rejections, with no index, the right one is found and few are embedded', async () => {
  const first = await startMemory();
  const rows = Array.from({ length: 200 }, (_, n) => ({
    kind: 'rejection',
    text: `Log request number${n}.`,
  }));
  await first.import(...rows);
  const { rejection } = await first.reject(noTimeout, POLICY);
  await first.close();
  rmSync(join(first.home, 'index'), { recursive: true });

  const meaningOf = jest.spyOn(SamenessService.prototype, 'meaningOf');
  const { withheld } = await (await startMemory({ PRECEDENT_HOME: first.home })).screen(elsewhere);
  expect(withheld).toMatchObject([{ memoryId: rejection.id }]);
  expect(new Set(meaningOf.mock.calls.flat(2)).size).toBeLessThanOrEqual(15);
  meaningOf.mockRestore();
});
