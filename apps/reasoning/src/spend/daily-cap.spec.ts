import { setTimeout as sleep } from 'node:timers/promises';
import { connectNats } from '@precedent/bus';
import { Settings } from '@precedent/config';
import { openJetStreamRecords, openSqliteRecords } from '@precedent/records';
import { describeWithNats, tempDir } from '@precedent/testing';
import { settled, upToDate } from './account.js';
import { CappedModel, OverDailyCap } from './daily-cap.js';

const REQUEST = { system: '', turns: [], tools: [], mayUseTools: false, answerSchema: {} };
// An answer costs $0.05, and its worst case $0.10.
const SETTINGS = { price: { input: 0, output: 100 }, timeoutMs: 60_000 };
const REPLY = {
  stop: 'finished',
  blocks: [],
  tokens: { input: 0, output: 500, cacheRead: 0, cacheWrite: 0 },
};
const model = { complete: () => sleep(20, REPLY) };

function holdsAcrossReplicas(newSite) {
  test('two replicas with 16 calls each spend up to the cap and no further, and spare other scopes', async () => {
    const open = newSite();
    const replicas = [await open(), await open()];
    const call = (records, scope) =>
      new CappedModel(model, SETTINGS, records, scope, { unit: 'usd', amount: 0.52 }).complete(REQUEST, 1000);

    const results = await Promise.allSettled(
      Array.from({ length: 32 }, (_, n) => call(replicas[n % 2], 'a')),
    );
    const refusals = results.filter(({ status }) => status === 'rejected').map(({ reason }) => reason);

    // After nine, $0.45 is spent, and a tenth's worst case does not fit.
    expect(refusals).toEqual(Array(23).fill(expect.any(OverDailyCap)));
    expect(refusals[0].message).toContain('daily cap of $0.52');
    expect(await call(replicas[0], 'b')).toEqual(REPLY);
    await Promise.all(replicas.map((records) => records.close()));
  });
}

describe('on SQLite', () =>
  holdsAcrossReplicas(() => {
    const home = tempDir();
    return () => openSqliteRecords(home);
  }));

await describeWithNats('on NATS', (freshUrl) =>
  holdsAcrossReplicas(() => {
    const url = freshUrl();
    return async () => openJetStreamRecords(await connectNats(url));
  }),
);

test("a dead process's hold is booked once, and only midnight UTC clears the account", () => {
  const noon = Date.parse('2026-03-01T12:00Z');
  const holds = [{ id: 'h', usd: 2, tokens: 20, until: noon }];
  const account = { day: '2026-03-01', spent: { usd: 1, tokens: 10 }, holds };
  const lapsed = upToDate(account, noon);

  expect(lapsed).toMatchObject({ spent: { usd: 3, tokens: 30 }, holds: [] });
  expect(settled(lapsed, 'h', { usd: 1, tokens: 1 })).toBe(lapsed);
  expect(upToDate(account, Date.parse('2026-02-28T23:59Z'))).toBe(account);
  expect(upToDate(lapsed, Date.parse('2026-03-02T00:00Z')).spent).toEqual({ usd: 0, tokens: 0 });
});

test('one setting gives a default and overrides, and one that could not hold is refused', () => {
  const modelWith = (PRECEDENT_DAILY_CAP, env = {}) =>
    new Settings({ ANTHROPIC_API_KEY: 'key', PRECEDENT_DAILY_CAP, ...env }).model;

  expect(['other', 'a/b', 'big'].map(modelWith('20usd, a/b=500 tokens, big=none').dailyCapOf)).toEqual([
    { unit: 'usd', amount: 20 },
    { unit: 'tokens', amount: 500 },
    undefined,
  ]);
  for (const bad of ['20', '-1usd', '1usd,2usd']) expect(() => modelWith(bad)).toThrow('PRECEDENT_DAILY_CAP');
  expect(() => modelWith('1usd', { PRECEDENT_MODEL: 'claude-unpriced' })).toThrow('is unknown');
});
