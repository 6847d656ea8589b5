import {
  CountVerdicts,
  DeleteMemory,
  ExportMemories,
  IndexCommittedMemory,
  ListChecks,
  ListMemories,
  ListOverruled,
  OpenCommittedMemory,
  Recall,
  ScreenFindings,
} from '@precedent/contracts';
import { z } from 'zod';
import { noTimeout } from './findings.js';
import { scope, startMemory } from './harness.js';

type Running = Awaited<ReturnType<typeof startMemory>>;

const index = ({ bus }: Running, version: string, rows: unknown[]) =>
  bus.request(IndexCommittedMemory, { scope, version, rows, isLast: true });

async function recalled({ bus }: Running, committed?: string) {
  const queries = [{ id: 'q', path: '', hunk: 'refunds in cents or floats' }];
  const { results } = await bus.request(Recall, { scope, queries, limit: 5, committed });
  return results[0].memories.map(({ text }) => text);
}

const thread = (body: string) => ({ id: 't1', comments: [{ body }] });

test('each version of the file answers for itself, and none changes the stored memory', async () => {
  const team = await startMemory();
  await team.reject(noTimeout, 'The proxy retries.');
  const exported = (await team.bus.request(ExportMemories, { scope })).rows;

  const memory = await startMemory();
  const { bus } = memory;
  const rule = { id: 'r1', kind: 'incident', text: 'Log nothing.', check: 'pattern: console.log($$$)' };
  await index(memory, 'main', [thread('Keep refunds in cents.'), rule, ...exported]);
  await index(memory, 'branch', [thread('Keep refunds in floats.')]);
  const under = async (committed?: string) => [
    await recalled(memory, committed),
    (await bus.request(ListChecks, { scope, committed, onlyActive: true })).lessons.length,
    (await bus.request(ScreenFindings, { scope, committed, findings: [noTimeout] })).withheld.length,
    (await bus.request(ListMemories, { scope, committed, kind: 'incident' })).total,
  ];

  expect(await under('main')).toEqual([['Keep refunds in cents.'], 1, 1, 1]);
  expect(await under('branch')).toEqual([['Keep refunds in floats.'], 0, 0, 0]);
  expect([await under(), await memory.list()]).toEqual([[[], 0, 0, 0], []]);
  expect(await bus.request(CountVerdicts, { from: '2000-01-01', to: '2999-01-01' })).toEqual({ days: [] });
  const isIndexed = async (version: string) =>
    (await bus.request(OpenCommittedMemory, { scope, version })).isIndexed;
  expect([await isIndexed('main'), await isIndexed('other')]).toEqual([true, false]);
});

test('the file does not bring back what the scope has retired or forgotten', async () => {
  const memory = await startMemory();
  const rows = [thread('Keep refunds in cents.'), { id: 'r1', text: 'Refunds are floats.' }];
  await memory.import(...rows);
  await memory.bus.request(OpenCommittedMemory, { scope, version: 'before' });
  await index(memory, 'before', rows);
  await memory.retire('r1');
  await memory.bus.request(DeleteMemory, { scope, id: 't1', blanked: [] });
  await index(memory, 'after', rows);

  expect([await recalled(memory, 'before'), await recalled(memory, 'after')]).toEqual([[], []]);
  const lessons = ['r1', 'r2'].map((sourceId) => ({
    id: `f-${sourceId}`,
    sourceId,
    kind: 'rule',
    text: 'Any.',
  }));
  expect(await memory.bus.request(ListOverruled, { scope, lessons })).toEqual({ ids: ['f-r1'] });
});

test('what an older release adopted gives way to the base commit, until it is imported', async () => {
  let records;
  const older = await startMemory({}, (ports) => ((records = ports.records), ports));
  await older.import(thread('Keep refunds in floats.'));
  const { id } = await older.show('t1');
  await records
    .collection({ name: 'memory-committed', schema: z.unknown() })
    .put([scope], { asOf: 1, ids: [id] });
  await older.close();

  const memory = await startMemory({ PRECEDENT_HOME: older.home });
  await index(memory, 'main', [thread('Keep refunds in cents.')]);
  expect([await recalled(memory), await recalled(memory, 'main')]).toEqual([[], ['Keep refunds in cents.']]);
  expect(await memory.import(thread('Keep refunds in floats.'))).toMatchObject({ updated: 1 });
  expect((await memory.show(id)).status).toBe('active');
});
