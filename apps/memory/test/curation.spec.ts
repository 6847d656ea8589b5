import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { AddMemory, ForgetMemory, GetMemory, ImportRow, LIMITS, ListMemories } from '@precedent/contracts';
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

function bytesUnder(home: string) {
  const files = readdirSync(home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.map((file) => readFileSync(join(file.parentPath, file.name), 'latin1').toLowerCase()).join();
}

test('an imported thread keeps its origin and its real date, and is found by either id', async () => {
  const memory = await startMemory();
  expect(await memory.import(thread)).toEqual({ added: 1, updated: 0, unchanged: 0, notices: [] });
  const stored = await memory.bus.request(GetMemory, { scope, id: 'thread:1' });
  expect(stored).toEqual({
    id: expect.stringMatching(/^m-/),
    scope,
    kind: 'thread',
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

test('adding a rule again changes nothing, whoever adds it', async () => {
  const { bus } = await startMemory();
  const first = await bus.request(AddMemory, { scope, text: 'Keep money in cents.', by: 'maintainer' });
  const second = await bus.request(AddMemory, { scope, text: ' Keep money in cents.\n', by: 'contributor' });
  expect(first.outcome).toBe('added');
  expect(second).toEqual({ ...first, outcome: 'unchanged' });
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
  await memory.bus.request(ForgetMemory, { scope, id: '3' });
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
  expect(await bus.request(ForgetMemory, { scope, id: memory.id })).toEqual(memory);
  expect((await recall('+mutex.lock()')).titles).toEqual([]);
  for (const subject of [GetMemory, ForgetMemory]) {
    await expect(bus.request(subject, { scope, id: memory.id })).rejects.toMatchObject({ code: 'not-found' });
  }
});

test("another scope's memory cannot be listed, read, recalled or forgotten", async () => {
  const { bus, add, recall } = await startMemory();
  await add('Close every socket.');
  const { memory } = await add('Release every mutex.', `${scope}/fork`);
  expect((await bus.request(ListMemories, { scope })).total).toBe(1);
  expect((await recall('+mutex.lock()')).titles).toEqual([]);
  await expect(bus.request(ForgetMemory, { scope, id: memory.id })).rejects.toMatchObject({
    code: 'not-found',
  });
});

describe('a row to import', () => {
  test.each([
    [
      { id: 4, pr: '#3', path: null, url: '' },
      { id: '4', pr: 3 },
    ],
    [{ createdAt: '2025-02-03' }, { createdAt: '2025-02-03T00:00:00.000Z' }],
    [{ createdAt: '2025-02-03 10:00+0200' }, { createdAt: '2025-02-03T08:00:00.000Z' }],
    [{ createdAt: '2025-02-03T10:00:00' }, { createdAt: '2025-02-03T10:00:00.000Z' }],
  ])('may have %j, and parses again to itself', (fields, parsed) => {
    const row = ImportRow.parse({ text: 'Rule', ...fields });
    expect(row).toEqual({ kind: 'rule', text: 'Rule', ...parsed });
    expect(ImportRow.parse(row)).toEqual(row);
  });

  test.each([
    [' must be a JSON object', []],
    ['kind must be rule or thread', { kind: 'rejection', text: 'Rule' }],
    ['text must not be empty', { text: ' ' }],
    ['createdAt must be a date', { text: 'Rule', createdAt: '2025-02-30' }],
    ['comments must hold a comment with a body', { comments: [{ author: 'reviewer', body: '' }] }],
    [' is over 256 KiB', { text: 'x'.repeat(LIMITS.memoryBytes) }],
  ])('is refused with "%s"', (message, row) => {
    const problems = ImportRow.safeParse(row).error?.issues.map((issue) => `${issue.path} ${issue.message}`);
    expect(problems).toEqual([expect.stringContaining(message)]);
  });
});
