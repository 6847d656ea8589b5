import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { Recall, ReindexMemories, type RecallMode } from '@precedent/contracts';
import { tempDir } from '@precedent/testing';
import { noTimeout } from './findings.js';
import { indexIn, scope, startBrokenHub, startMemory } from './harness.js';
import { describeWithModel, realModel, realModelDir } from './real-model.js';
import { BROKEN_RULES, HARMLESS } from './recall-cases.js';

const RULES = BROKEN_RULES.map(([text]) => ({ text }));
const [[CENTS]] = BROKEN_RULES;

const thread = (id: string, path: string, hunk: string, body: string, createdAt = '2026-01-01') => ({
  id,
  path,
  hunk,
  createdAt,
  comments: [{ body }],
});

type Memory = Awaited<ReturnType<typeof startMemory>>;

async function ask(memory: Memory, path: string, hunk: string, mode: RecallMode = 'fused', limit = 5) {
  const { results } = await memory.bus.request(Recall, {
    scope,
    queries: [{ id: 'q', path, hunk }],
    limit,
    mode,
  });
  return results[0];
}

const sources = async (...query: Parameters<typeof ask>) =>
  (await ask(...query)).memories.map(({ sourceId }) => sourceId);

async function expectTypedRulesToWork(env: Record<string, string | undefined>, noisyAtMost: number) {
  const memory = await startMemory(env);
  await memory.import(...RULES);
  for (const [rule, path, hunk] of BROKEN_RULES) {
    expect((await memory.recall(hunk, path)).titles.slice(0, 2)).toContain(rule);
  }
  const noise = [];
  for (const [path, hunk] of HARMLESS) noise.push(...(await memory.recall(hunk, path)).titles);
  expect(noise.length).toBeLessThanOrEqual(noisyAtMost);
  expect((await memory.recall('why integer cents?', '')).titles).toEqual([CENTS]);
  expect((await memory.recall('who waters the plants?', '')).titles).toEqual([]);
}

describe('with keywords alone', () => {
  test('a typed rule is among the first two for code that breaks it', () => expectTypedRulesToWork({}, 2));

  test.each([
    ['src/billing', 'src/billing/deep/a.ts', true],
    ['./src/billing/', 'src/billing/a.ts', true],
    ['billing', 'apps/shop/billing/a.ts', true],
    ['src/a.ts', 'src/a.ts', true],
    ['app/[id]/page.tsx', 'app/[id]/page.tsx', true],
    ['*.sql', 'db/up.sql', true],
    ['src/**/*.test.ts', 'src/x/a.test.ts', true],
    ['src/bill', 'src/billing/a.ts', false],
    ['src/**/*.test.ts', 'src/x/a.ts', false],
    ['src/a.ts', 'src/b.ts', false],
    ['/', 'src/b.ts', false],
  ])('a rule for %s bears on any change to %s: %s', async (place, path, bears) => {
    const memory = await startMemory();
    await memory.import({ id: 'rule', path: place, text: 'Ask the owners first.' });
    expect(await sources(memory, path, '+tally = 1')).toEqual(bears ? ['rule'] : []);
  });

  test('a rule for a folder stays there, while one that came up in a file holds elsewhere', async () => {
    const memory = await startMemory();
    await memory.import(
      { id: 'folder', path: 'src/billing', text: 'Name every mutex.' },
      { id: 'file', path: 'src/billing/a.ts', text: 'Release every mutex.' },
    );
    expect(await sources(memory, 'src/ui/b.ts', '+mutex.lock()')).toEqual(['file']);
  });

  test('threads on like code crowd out neither a rule nor a rejection', async () => {
    const memory = await startMemory();
    const hunk = '+const reply = await fetch(url);';
    await memory.import(
      ...Array.from({ length: 80 }, (_, n) =>
        thread(`t${n}`, 'src/new.ts', hunk, `Rename the reply, take ${n}.`),
      ),
      { id: 'rule', text: 'Every outbound HTTP call needs a timeout' },
    );
    await memory.reject(noTimeout);
    expect((await ask(memory, 'src/new.ts', hunk, 'fused', 1)).rejections).toMatchObject([
      { findingId: noTimeout.id },
    ]);
    expect(await sources(memory, 'src/other.py', '+requests.get(address)')).toContain('rule');
  });

  test('between equal threads the nearer file wins, then the newer; other code in the language gets none', async () => {
    const memory = await startMemory();
    const said = ['+items.sort(byName);', 'This sorts the items in place.'] as const;
    await memory.import(
      thread('old', 'lib/a.ts', ...said, '2020-01-01'),
      thread('new', 'lib/b.ts', ...said),
      thread('here', 'src/list.ts', ...said, '2020-01-01'),
    );
    expect(await sources(memory, 'src/list.ts', '+items.sort(byAge);')).toEqual(['here', 'new', 'old']);
    expect(await sources(memory, 'web/menu.ts', '+export enum Colour { Red }')).toEqual([]);
    expect(await sources(memory, '', 'may we sort in place?')).toHaveLength(3);
  });

  test.each([
    ['', ''],
    ['', '?!'],
    ['src/a.ts', ''],
    ['/', '+\n-\n'],
    ['a.ts', `+${'('.repeat(40_000)}`],
  ])('an empty or odd query finds nothing (%#)', async (path, hunk) => {
    const memory = await startMemory();
    await memory.import(...RULES);
    expect(await sources(memory, path, hunk)).toEqual([]);
  });
});

await describeWithModel('retrieval with the embedding model', () => {
  test('a typed rule is among the first two for code that breaks it', () =>
    expectTypedRulesToWork(realModel, 2));

  test('so it is with a model whose scale is unknown', async () => {
    const folder = join(tempDir(), 'another-model');
    cpSync(realModelDir, folder, { recursive: true });
    await expectTypedRulesToWork({ PRECEDENT_EMBEDDING_MODEL: folder }, 2);
  });

  test('each mode uses its own evidence, and fused uses both', async () => {
    const memory = await startMemory(realModel);
    await memory.import(
      { id: 'meaning', text: 'Automobiles and trucks are parked in garages.' },
      { id: 'place', path: 'fleet', text: 'Ask the owners first.' },
    );
    const by = async (mode: RecallMode) =>
      (await sources(memory, 'fleet/a.ts', '+car.vehicle.drive()', mode)).sort();
    expect([await by('keyword'), await by('dense'), await by('fused')]).toEqual([
      ['place'],
      ['meaning'],
      ['meaning', 'place'],
    ]);
  });

  test('reindexing swaps the model, and keeps the vectors when the model cannot be had', async () => {
    const { home, ...first } = await startMemory();
    await first.import(...RULES);
    const index = indexIn(home);
    const models = async () => [...new Set((await index.summarise(scope)).map(({ model }) => model))];
    const reindex = async (env) =>
      (await startMemory({ ...env, PRECEDENT_HOME: home })).bus.request(ReindexMemories, {
        scope,
        restart: true,
      });

    expect(await reindex(realModel)).toEqual({ total: RULES.length, left: 0, notices: [] });
    expect(await models()).toEqual([expect.any(String)]);
    expect(await reindex((await startBrokenHub()).env)).toMatchObject({
      left: 0,
      notices: [expect.any(String)],
    });
    expect(await models()).toEqual([expect.any(String)]);
    expect(await reindex({})).toMatchObject({ left: 0, notices: [] });
    expect(await models()).toEqual([undefined]);
  });
});
