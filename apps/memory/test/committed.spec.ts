import { AdoptCommittedMemory, CompareCommittedMemory } from '@precedent/contracts';
import { scope, startMemory } from './harness.js';

test('the committed file takes away and brings back only what it brought, and an older version is not new', async () => {
  const { bus, add, show } = await startMemory();
  await add('Close every socket.');
  const compare = (version, asOf) => bus.request(CompareCommittedMemory, { scope, version, asOf });
  const adopt = (version, asOf, step) => bus.request(AdoptCommittedMemory, { scope, version, asOf, ...step });
  const rows = [{ text: 'Use cents.' }, { text: 'Close every socket.' }];

  const [id] = (await adopt('a', 1, { rows })).ids;
  expect(await compare('a', 1)).toEqual({ isNew: true, ids: [id] });
  await adopt('a', 1, { isComplete: true });
  expect([(await compare('a', 1)).isNew, (await compare('older', 0)).isNew]).toEqual([false, false]);

  await adopt('b', 2, { droppedIds: [id] });
  expect((await show(id)).status).toBe('retired');
  await adopt('c', 3, { rows });
  expect((await show(id)).status).toBe('active');
});
