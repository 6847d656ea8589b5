import { AddMemory, DeleteMemory, GetMemory, ListMemories } from '@precedent/contracts';
import { bytesUnder } from '@precedent/testing';
import { noTimeout } from './findings.js';
import { scope, startMemory } from './harness.js';

const thread = {
  id: 'thread:1',
  kind: 'thread',
  pr: 12,
  path: 'src/total.ts',
  createdAt: '2025-04-22T13:59:33+02:00',
  hunk: '+const total = price * 1.2;',
  comments: [
    { author: 'reviewer', body: '> price * 1.2\nKeep money in integer cents.' },
    { author: 'contributor', body: 'Done.' },
  ],
};

test('an imported thread keeps its origin and its real date, and is found by either id', async () => {
  const memory = await startMemory();
  expect(await memory.import(thread)).toEqual({ added: 1, updated: 0, unchanged: 0, notices: [] });
  const stored = await memory.bus.request(GetMemory, { scope, id: 'thread:1' });
  expect(stored).toEqual({
    id: expect.stringMatching(/^m-/),
    scope,
    kind: 'thread',
    status: 'active',
    shared: false,
    lessons: [],
    evidence: [],
    history: [{ at: expect.any(String), action: 'added', by: 'unknown', reason: 'Imported.' }],
    sourceId: 'thread:1',
    title: 'Keep money in integer cents.',
    text: 'reviewer: > price * 1.2\nKeep money in integer cents.\n\ncontributor: Done.',
    path: 'src/total.ts',
    code: '+const total = price * 1.2;',
    pr: 12,
    by: 'reviewer',
    createdAt: '2025-04-22T11:59:33.000Z',
  });
  expect(await memory.bus.request(GetMemory, { scope, id: stored.id })).toEqual(stored);
});

test('the same fact retained twice is one memory with two pieces of evidence', async () => {
  const memory = await startMemory();
  const add = (text, by) => memory.bus.request(AddMemory, { scope, text, by });
  const first = await add('Keep money in cents.', 'maintainer');
  expect(await add(' Keep money  in cents\n', 'maintainer')).toEqual({ ...first, outcome: 'unchanged' });
  expect((await add('Keep money in cents.', 'contributor')).outcome).toBe('updated');

  const rows = [
    { id: 'a', text: 'Keep money in cents.', pr: 3 },
    { id: 'b', text: 'Log no addresses.' },
    { id: 'c', text: 'Log no addresses.' },
  ];
  expect(await memory.import(...rows)).toMatchObject({ added: 1, updated: 2 });
  expect(await memory.import(...rows)).toMatchObject({ unchanged: 3 });
  expect(await memory.show('a')).toMatchObject({
    id: first.memory.id,
    evidence: [{ by: 'maintainer' }, { by: 'contributor' }, { sourceId: 'a', pr: 3 }],
  });
  expect(await memory.show('c')).toMatchObject({
    sourceId: 'b',
    evidence: [{ sourceId: 'b' }, { sourceId: 'c' }],
  });
});

test('a past change is stored hunk by hunk, recalled once and forgotten whole', async () => {
  const memory = await startMemory();
  const file = (path, line) => `--- a/${path}\n+++ b/${path}\n@@ -0,0 +1 @@\n+${line}\n`;
  const diff =
    file('a.ts', 'pool.resize(limit);') +
    file('b.ts', 'refundCache.clear();') +
    file('c.ts', 'refundCache.clear(all);');
  const row = {
    id: 'pr-9',
    kind: 'change',
    text: 'Speed up refunds',
    outcome: 'Reverted.',
    diff: diff + file('yarn.lock', 'x'),
  };
  expect(await memory.import(row)).toMatchObject({ added: 1 });
  expect((await memory.list()).map(({ path }) => path).sort()).toEqual(['a.ts', 'b.ts', 'c.ts']);
  expect((await memory.recall('+refundCache.clear();')).memories).toMatchObject([
    { text: 'Speed up refunds\nOutcome: Reverted.', code: expect.stringContaining('refundCache') },
  ]);

  await memory.import({ ...row, diff: diff.slice(0, diff.indexOf('--- a/c.ts')) });
  expect(await memory.list()).toHaveLength(2);
  await memory.bus.request(DeleteMemory, { scope, id: 'pr-9' });
  expect(await memory.list()).toEqual([]);
});

test('importing again changes nothing, even with rows that have no id, no date or a twin', async () => {
  const memory = await startMemory();
  const rows = [thread, { text: 'Log no addresses.' }, { id: 7, text: 'Old.' }, { id: 7, text: 'New.' }];
  await memory.import(...rows);
  const before = await memory.bus.request(ListMemories, { scope });
  expect(await memory.import(...rows)).toMatchObject({ added: 0, updated: 0, unchanged: 4 });
  expect(await memory.bus.request(ListMemories, { scope })).toEqual(before);
  expect(before.total).toBe(3);
});

test('a changed row updates its memory, and recall follows', async () => {
  const memory = await startMemory();
  await memory.import({ id: 'a', text: 'Close every socket.' });
  expect(await memory.import({ id: 'a', text: 'Release every mutex.' })).toMatchObject({
    added: 0,
    updated: 1,
  });
  expect((await memory.recall('+mutex.lock()')).titles).toEqual(['Release every mutex.']);
  expect((await memory.recall('+socket.open()')).titles).toEqual([]);
});

test('a thread without an id is updated when it gains a reply', async () => {
  const memory = await startMemory();
  await memory.import({ ...thread, id: null, comments: thread.comments.slice(0, 1) });
  expect(await memory.import({ ...thread, id: null })).toMatchObject({ added: 0, updated: 1 });
});

test('labels and secrets reach no file, whichever field or subject brings them', async () => {
  const token = 'ghp_' + 'wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx';
  const memory = await startMemory();
  await memory.import({
    ...thread,
    ruleIds: ['rule:labelword'],
    title: token,
    hunk: `+token = "${token}"`,
    url: `https://example.com/?t=${token}`,
    comments: [{ author: token, body: `Rotate ${token}, plainword.` }],
  });
  await memory.bus.request(AddMemory, { scope, text: token, title: token, path: token, by: token });
  await memory.reject({ ...noTimeout, impact: token }, token);
  await memory.accept({ ...noTimeout, id: 'f-other' }, token);
  await memory.close();

  const bytes = bytesUnder(memory.home);
  expect(bytes).toContain('plainword');
  expect(bytes).not.toContain('labelword');
  expect(bytes).not.toContain(token.slice(-20).toLowerCase());
});

test('a batch with a bad row stores nothing', async () => {
  const memory = await startMemory();
  await expect(memory.import(thread, { kind: 'rule' })).rejects.toMatchObject({ code: 'invalid-input' });
  expect((await memory.bus.request(ListMemories, { scope })).total).toBe(0);
});

test('pages run newest first, and a deletion between them skips nothing', async () => {
  const memory = await startMemory();
  await memory.import(
    ...[1, 2, 3, 4].map((n) => ({ id: n, text: `Rule ${n}`, createdAt: `2025-01-0${n}` })),
    thread,
  );
  const query = { scope, kind: 'rule', limit: 2 } as const;
  const first = await memory.bus.request(ListMemories, query);
  await memory.bus.request(DeleteMemory, { scope, id: '3' });
  const second = await memory.bus.request(ListMemories, { ...query, cursor: first.next });
  expect([...first.memories, ...second.memories].map(({ sourceId }) => sourceId)).toEqual([
    '4',
    '3',
    '2',
    '1',
  ]);
  expect([first.total, second.next]).toEqual([4, undefined]);
});

test('a forgotten memory is neither shown nor recalled', async () => {
  const { bus, add, recall } = await startMemory();
  const { memory } = await add('Release every mutex.');
  expect(await bus.request(DeleteMemory, { scope, id: memory.id })).toEqual({ ...memory, alsoForgotten: [] });
  expect((await recall('+mutex.lock()')).titles).toEqual([]);
  for (const subject of [GetMemory, DeleteMemory]) {
    await expect(bus.request(subject, { scope, id: memory.id })).rejects.toMatchObject({ code: 'not-found' });
  }
});

test("another scope's memory cannot be listed, read, recalled or forgotten", async () => {
  const { bus, add, recall } = await startMemory();
  await add('Close every socket.');
  const { memory } = await add('Release every mutex.', `${scope}/fork`);
  expect((await bus.request(ListMemories, { scope })).total).toBe(1);
  expect((await recall('+mutex.lock()')).titles).toEqual([]);
  await expect(bus.request(DeleteMemory, { scope, id: memory.id })).rejects.toMatchObject({
    code: 'not-found',
  });
});
