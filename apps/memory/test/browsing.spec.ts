import {
  AddMemory,
  ConfigureScope,
  CopyMemories,
  CountVerdicts,
  DeleteMemory,
  DeleteOriginals,
  GetMemory,
  ListFileMemories,
  ListMemoryScopes,
  ListVerdicts,
  SearchMemories,
  ShareMemory,
} from '@precedent/contracts';
import { scope, startMemory } from './harness.js';

const finding = (id: string) => ({
  ...({ id, path: 'src/pay.ts', category: 'correctness', source: 'model', citedMemoryIds: [] } as const),
  ...{ title: `Add a retry to ${id}`, impact: 'It fails.', fix: 'Retry.', quote: `${id}()`, codeHash: id },
});

test('a finding stands by its last verdict, and undoing a rejection accepts nothing', async () => {
  const { bus, accept, reject, screen, retire } = await startMemory();
  await reject(finding('a'), 'False positive.');
  await accept(finding('a'));
  const { rejection } = await reject(finding('b'), 'False positive.');
  const asked = { scope, findingIds: ['a', 'b', 'open'], rejectionIds: [rejection.id] };
  const period = { from: '2020-01-01', to: '2999-01-01' };
  const day = rejection.createdAt.slice(0, 10);

  expect(await bus.request(ListVerdicts, asked)).toMatchObject({
    verdicts: [
      { findingId: 'a', verdict: 'accept', by: 'maintainer' },
      { findingId: 'b', verdict: 'reject', reason: 'False positive.', memoryId: rejection.id },
    ],
    rejections: [{ status: 'active' }],
  });
  expect((await bus.request(CountVerdicts, period)).days).toEqual([{ day, accepted: 1, rejected: 1 }]);
  for (const elsewhere of [{ within: ['other/'] }, { scope, within: [] }, { to: '2020-01-02' }])
    expect((await bus.request(CountVerdicts, { ...period, ...elsewhere })).days).toEqual([]);

  await retire(rejection.id);
  expect((await screen(finding('b'))).withheld).toEqual([]);
  expect(await bus.request(ListVerdicts, asked)).toMatchObject({
    verdicts: [{ findingId: 'a' }],
    rejections: [{ status: 'retired' }],
  });
  expect((await bus.request(CountVerdicts, period)).days).toEqual([{ day, accepted: 1, rejected: 0 }]);

  await bus.request(DeleteMemory, { scope, id: rejection.id });
  expect((await bus.request(ListVerdicts, asked)).rejections).toEqual([
    { memoryId: rejection.id, status: 'forgotten' },
  ]);
});

test('a past review keeps its verdicts when the memory moves, for whoever may see where it went', async () => {
  const { bus, reject } = await startMemory();
  const move = async (from, to) => {
    const { ids } = await bus.request(CopyMemories, { from, scope: to });
    await bus.request(DeleteOriginals, { from, ids });
  };
  const { rejection } = await reject(finding('a'), 'False positive.');
  await move(scope, 'second');
  await move('second', 'third');

  const asked = { scope, findingIds: ['a'], rejectionIds: [rejection.id] };
  expect(await bus.request(ListVerdicts, asked)).toMatchObject({
    verdicts: [{ memoryId: rejection.id, scope: 'third' }],
    rejections: [{ status: 'active', scope: 'third' }],
  });
  expect((await bus.request(ListVerdicts, { ...asked, within: [scope] })).verdicts).toEqual([]);
});

test("a file's memories and a search find what names it, in its own scope", async () => {
  const memory = await startMemory();
  const { bus } = memory;
  await memory.import(
    { id: 'folder', text: 'Amounts are whole cents.', path: 'src/' },
    { id: 'other', text: 'Pages are cached.', path: 'web/**' },
    { id: 'old', text: 'Amounts are floats.', path: 'src/pay.ts' },
    { id: 'thread', path: 'src/pay.ts', comments: [{ body: 'Why are amounts not rounded?' }] },
    {
      id: 'git:revert:1',
      kind: 'change',
      text: 'Retry charges',
      path: 'src/retry.ts',
      otherPaths: ['src/pay.ts'],
    },
    { id: 'git:fix:2', kind: 'change', text: 'Fix refunds', path: 'src/pay.ts' },
  );
  await memory.retire('old');
  await memory.add('Amounts are in yen.', 'another');
  const names = (memories) => memories.map(({ sourceId }) => sourceId);
  const search = async (query) => names((await bus.request(SearchMemories, { scope, ...query })).memories);
  const about = await bus.request(ListFileMemories, { scope, path: 'src/pay.ts' });

  expect([about.memories, about.reverts, about.fixes].map((some) => names(some).sort())).toEqual([
    ['folder', 'thread'],
    ['git:revert:1'],
    ['git:fix:2'],
  ]);
  expect((await search({ text: 'AMOUNT' })).sort()).toEqual(['folder', 'old', 'thread']);
  expect(await search({ text: 'amount', status: 'retired' })).toEqual(['old']);
  expect(await search({ text: 'amount', kind: 'thread' })).toEqual(['thread']);
  expect(await search({ text: 'should prices be whole cents', limit: 1 })).toEqual(['folder']);
  expect((await bus.request(ListMemoryScopes, {})).scopes).toEqual(['another', scope]);
  expect((await bus.request(ListMemoryScopes, { within: ['example.com/shop/'] })).scopes).toEqual([scope]);
});

test("another scope's memory opens only where a review could cite it", async () => {
  const { bus } = await startMemory();
  const giver = 'example.com/shop/web';
  const { id } = (await bus.request(AddMemory, { scope: giver, text: 'Dates are UTC.' })).memory;
  const open = () => bus.request(GetMemory, { scope, id });

  await bus.request(ShareMemory, { scope: giver, id, shared: true });
  await expect(open()).rejects.toMatchObject({ code: 'not-found' });
  await bus.request(ConfigureScope, { scope, visibility: 'private' });
  expect(await open()).toMatchObject({ scope: giver, text: 'Dates are UTC.', shared: true });
  await bus.request(ShareMemory, { scope: giver, id, shared: false });
  await expect(open()).rejects.toMatchObject({ code: 'not-found' });
});
