import { setTimeout as sleep } from 'node:timers/promises';
import { connectNats } from '@precedent/bus';
import { Settings } from '@precedent/config';
import { openJetStreamRecords, openSqliteRecords } from '@precedent/records';
import { describeWithNats, ScriptedModel, tempDir } from '@precedent/testing';
import { AnthropicModel } from './anthropic.model.js';
import { OpenAiModel } from './openai.model.js';
import { Account, settled, upToDate } from './daily-account.js';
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

test.each([
  ['anthropic', AnthropicModel],
  ['openai', OpenAiModel],
])(
  'an answer from %s that breaks off counts as far as it got, and a refusal not at all',
  async (provider, Api) => {
    const [server, records] = [
      await ScriptedModel.start(() => ({ status: 529 })),
      openSqliteRecords(tempDir()),
    ];
    const settings = new Settings(server.env(provider)).model;
    const request = { ...REQUEST, system: 'Review.', turns: [{ role: 'user', text: 'This.' }] };
    const spentOn = async (scope) => {
      const capped = new CappedModel(new Api(settings), settings, records, scope, {
        unit: 'tokens',
        amount: 1e6,
      });
      await expect(capped.complete(request, 16_000)).rejects.toThrow(/529|broke off/);
      return (await records.collection({ name: 'spend', schema: Account }).get([scope])).spent.tokens;
    };
    try {
      expect(await spentOn('refused')).toBe(0);
      for (const breaks of ['socket', 'silence', 'error']) {
        // All of these 13,000 tokens arrive, but not their count.
        server.script = () => ({ answer: 'word '.repeat(8000), tokens: { input: 10, output: 1 }, breaks });
        const tokens = await spentOn(breaks);
        expect([breaks, tokens > 13_000, tokens < 14_000]).toEqual([breaks, true, true]);
      }
    } finally {
      await Promise.all([server.close(), records.close()]);
    }
  },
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
  expect(upToDate({ ...account, day: '2036-03-01' }, noon).day).toBe('2026-03-01');
});

test('one setting gives a default and overrides, and one that could not hold is refused', () => {
  const modelWith = (PRECEDENT_DAILY_CAP, env = {}) =>
    new Settings({ ANTHROPIC_API_KEY: 'key', PRECEDENT_DAILY_CAP, ...env }).model;

  expect(['other', 'a/b', 'big'].map(modelWith('20usd, a/b=500 tokens, big=none').dailyCapOf)).toEqual([
    { unit: 'usd', amount: 20 },
    { unit: 'tokens', amount: 500 },
    undefined,
  ]);
  expect(
    ['github.com/acme/api', 'Team'].map(modelWith('github.com/Acme/API=5USD,Team=5usd').dailyCapOf),
  ).toEqual(Array(2).fill({ unit: 'usd', amount: 5 }));
  const capNothing = ['https://h/a/b=1usd', 'git@h:a/b=1usd', 'h/a/b.git=1usd', 'h/a/=1usd', 'h/a/*=1usd'];
  for (const bad of ['20', '-1usd', '1usd,2usd', 'a=1usd,A=2usd', ...capNothing])
    expect(() => modelWith(bad)).toThrow('PRECEDENT_DAILY_CAP');
  expect(() => modelWith('1usd', { PRECEDENT_MODEL: 'claude-unpriced' })).toThrow('is unknown');
});
