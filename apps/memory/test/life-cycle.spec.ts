import { AddMemory, DeleteMemory, EditMemory, PlanPersonErasure, StoreRows } from '@precedent/contracts';
import { noTimeout } from './findings.js';
import { scope, startMemory } from './harness.js';

const MUTEX = '+mutex.lock()';

test('every change records who and why', async () => {
  const { bus, add, recall, show, retire, restore } = await startMemory();
  const { id } = (await add('Release every socket.')).memory;
  await bus.request(EditMemory, {
    scope,
    id,
    text: 'Release every mutex.',
    by: 'editor',
    why: 'Wrong noun.',
  });
  await retire(id, { by: 'operator', why: 'We have no locks.' });
  expect((await recall(MUTEX)).titles).toEqual([]);
  await restore(id, { by: 'operator' });
  expect((await recall(MUTEX)).titles).toEqual(['Release every mutex.']);
  expect((await show(id)).history).toMatchObject([
    { action: 'added' },
    { action: 'edited', by: 'editor', reason: 'Wrong noun.' },
    { action: 'retired', by: 'operator', reason: 'We have no locks.' },
    { action: 'restored', by: 'operator' },
  ]);
});

test('an edited lesson is known by its new words, and its old ones are free', async () => {
  const { bus, add } = await startMemory();
  const { id } = (await add('Release every socket.')).memory;
  await bus.request(EditMemory, { scope, id, text: 'Release every mutex.' });
  expect((await add('Release every mutex.')).memory.id).toBe(id);
  const again = await add('Release every socket.');
  expect([again.outcome, again.memory.id === id]).toEqual(['added', false]);
  expect((await add('Release every socket.')).outcome).toBe('unchanged');
});

test('a superseded memory stays visible, and only its successor is recalled', async () => {
  const { bus, add, recall, list } = await startMemory();
  const older = (await add('Release every mutex.')).memory;
  const newer = (await bus.request(AddMemory, { scope, text: 'Use no mutex.', supersedes: older.id })).memory;
  expect((await recall(MUTEX)).titles).toEqual(['Use no mutex.']);
  expect(await list()).toContainEqual(
    expect.objectContaining({ id: older.id, status: 'superseded', replacedBy: newer.id }),
  );
});

test('importing again does not undo a retirement, while teaching the rule again does', async () => {
  const memory = await startMemory();
  await memory.import({ id: 'a', text: 'Release every mutex.' });
  await memory.retire('a');
  await memory.import({ id: 'a', text: 'Release every mutex.' });
  expect((await memory.show('a')).status).toBe('retired');
  expect((await memory.add('Release every mutex.')).memory.status).toBe('active');
});

test('a memory retires at the third rejection in a row of a finding that cites it', async () => {
  const memory = await startMemory();
  const { id } = (await memory.add('Release every mutex.')).memory;
  const citing = (n) => ({ ...noTimeout, id: `f-${n}`, citedMemoryIds: [id] });
  for (const n of [1, 2]) await memory.reject(citing(n));
  await memory.accept(citing(3));
  for (const n of [4, 5, 5]) expect((await memory.reject(citing(n))).retired).toEqual([]);

  expect((await memory.reject(citing(6))).retired).toEqual([id]);
  expect(await memory.show(id)).toMatchObject({ status: 'retired', evidence: [{}, { findingId: 'f-3' }] });
});

test.each([
  ['first', ['a', 'b']],
  ['last', ['b', 'a']],
])('rewording a row that comes %s leaves its twin with the old words', async (_, order) => {
  const memory = await startMemory();
  await memory.import({ id: 'a', text: 'Old.' }, { id: 'b', text: 'Old.' });
  const rows = order.map((id) => ({ id, text: id === 'a' ? 'New.' : 'Old.' }));
  await memory.import(...rows);
  expect([await memory.show('a'), await memory.show('b')]).toMatchObject([
    { text: 'New.', evidence: [{ sourceId: 'a' }] },
    { text: 'Old.', evidence: [{ sourceId: 'b' }] },
  ]);
  expect(await memory.import(...rows)).toMatchObject({ unchanged: 2 });
});

test('a row that changes its kind supersedes what it was', async () => {
  const memory = await startMemory();
  for (const kind of ['rule', 'rejection']) await memory.import({ id: 'a', kind, text: 'Retry.' });
  expect((await memory.list()).filter(({ status }) => status === 'active')).toMatchObject([
    { kind: 'rejection' },
  ]);
});

test('a repeat supplies a missing reason, and says so when it cannot replace one', async () => {
  const { bus, add } = await startMemory();
  await add('Use cents.');
  const again = (reason) => bus.request(AddMemory, { scope, text: 'Use cents.', reason });
  expect(await again('Floats drift.')).toMatchObject({ memory: { reason: 'Floats drift.' }, notices: [] });
  expect((await again('Habit.')).notices).toEqual([expect.stringContaining('memory edit')]);
});

test('forgetting a successor brings back what it superseded', async () => {
  const { bus, add, show } = await startMemory();
  const { id: older } = (await add('Release every mutex.')).memory;
  const { id } = (await bus.request(AddMemory, { scope, text: 'Use no mutex.', supersedes: older })).memory;
  await bus.request(DeleteMemory, { scope, id });
  expect((await show(older)).status).toBe('active');
});

test('a change retires whole', async () => {
  const memory = await startMemory();
  const diff = ['a.ts', 'b.ts']
    .map((path) => `--- a/${path}\n+++ b/${path}\n@@ -0,0 +1 @@\n${MUTEX}\n`)
    .join('');
  await memory.import({ id: 'c', kind: 'change', text: 'Lock it', diff });
  await memory.retire('c');
  expect((await memory.list()).map(({ status }) => status)).toEqual(['retired', 'retired']);
});

test('a forgotten person stays out of what is retained automatically', async () => {
  const { bus, list } = await startMemory();
  await bus.request(PlanPersonErasure, { person: 'Newcomer', blanked: [] });
  const comments = [
    { author: 'maintainer', body: 'Use cents, @newcomer.' },
    { author: 'newcomer', body: 'No.' },
  ];
  await bus.request(StoreRows, {
    scope,
    rows: [{ comments }, { comments: comments.slice(1) }],
    automatic: true,
  });
  expect(await list()).toMatchObject([{ text: 'maintainer: Use cents, somebody.' }]);
});
