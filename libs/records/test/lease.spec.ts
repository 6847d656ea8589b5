import { setTimeout as sleep } from 'node:timers/promises';
import { tempDir } from '@precedent/testing';
import { z } from 'zod';
import { confirmLease, openSqliteRecords, withLease } from '../src/index.js';

const records = openSqliteRecords(tempDir());
afterAll(() => records.close());

test('holders take turns, also when one fails', async () => {
  const steps = [];
  const work = (name) => async () => {
    steps.push(`${name} starts`);
    await sleep(20);
    steps.push(`${name} ends`);
    if (name === 'first') throw new Error('It broke.');
  };
  await Promise.allSettled(['first', 'second'].map((name) => withLease(records, ['turns'], work(name))));
  expect(steps).toEqual(['first starts', 'first ends', 'second starts', 'second ends']);
});

test('the lease of a holder that died runs out', async () => {
  const until = Date.now() + 100;
  await records.collection({ name: 'leases', schema: z.unknown() }).put(['dead'], { holder: 'gone', until });
  expect(await withLease(records, ['dead'], async () => Date.now())).toBeGreaterThanOrEqual(until);
});

test.each([
  ['nobody took it', undefined, 'confirmed'],
  ['another came and went', 'other', 'unavailable'],
])('a holder whose term ran out asks whether it may go on, when %s', async (name, other, outcome) => {
  const leases = records.collection({ name: 'leases', schema: z.any() });
  const work = async () => {
    await leases.update([name], ({ holder }) => ({ holder: other ?? holder, until: 0 }));
    // Long enough for a renewal, which must not take it back.
    await sleep(50);
    await confirmLease();
    return 'confirmed';
  };
  expect(await withLease(records, [name], work, 30).catch(({ code }) => code)).toBe(outcome);
});
