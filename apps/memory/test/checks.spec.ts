import {
  ConfigureScope,
  DeleteMemory,
  ExportMemories,
  GetCheckTask,
  GetLessonPairs,
  GetUnreadMaterial,
  ListBacklog,
  ListChecks,
  ShareMemory,
  StoreCheck,
  StoreCheckSwitch,
  StoreCheckTrial,
  StoreLessons,
  StoreRelations,
  StoreRows,
  StoreWrittenCheck,
} from '@precedent/contracts';
import { noTimeout } from './findings.js';
import { scope, startMemory } from './harness.js';

const RULE = 'pattern: fetch($URL)';
const model = 'scripted';
const run = { scope, ignore: [] };

/** Memory with one checked lesson. */
async function start() {
  const memory = await startMemory();
  const { bus } = memory;
  const { id } = (await memory.add('Every fetch has a timeout.')).memory;
  await bus.request(StoreCheck, { scope, id, rule: RULE });

  return {
    ...memory,
    id,
    running: async (within = scope) =>
      (await bus.request(ListChecks, { scope: within })).lessons.flatMap((lesson) =>
        lesson.check.status === 'active' ? lesson.id : [],
      ),
    finding: (name: string, path = `src/${name}.ts`) => ({
      ...noTimeout,
      id: name,
      path,
      codeHash: name,
      source: 'check',
      citedMemoryIds: [id],
    }),
    backlog: async (step) => (await bus.request(ListBacklog, { ...run, step })).batches.flat(),
  };
}

test('a check runs while its lesson is in force, wherever that is shared', async () => {
  const { bus, id, running, retire, restore } = await start();
  const sibling = 'example.com/shop/web';
  await bus.request(ShareMemory, { scope, id, shared: true });
  expect(await running(sibling)).toEqual([]);
  await bus.request(ConfigureScope, { scope, visibility: 'public' });
  expect(await running(sibling)).toEqual([id]);

  await retire(id);
  expect([await running(), await running(sibling)]).toEqual([[], []]);
  await restore(id);
  expect(await running()).toEqual([id]);
  await bus.request(DeleteMemory, { scope, id });
  expect([await running(), await running(sibling)]).toEqual([[], []]);
});

test('the twin that stays takes over the check', async () => {
  const memory = await start();
  await memory.import({ id: 'old', text: 'Give each fetch a timeout.', createdAt: '2020-01-01' });
  const { ids, lessons } = await memory.bus.request(GetLessonPairs, {
    ...run,
    ids: await memory.backlog('relate'),
  });
  const answer = { relations: [{ pair: lessons, relation: 'same' }], model };
  expect(await memory.bus.request(StoreRelations, { scope, ids, answer })).toMatchObject({ merged: 1 });
  const kept = await memory.show('old');
  expect([await memory.running(), kept.check.rule]).toEqual([[kept.id], RULE]);
});

test("a row's check follows its row, and an exported one with a problem is refused", async () => {
  const memory = await start();
  const { bus } = memory;
  const row = { id: 'r1', text: 'No eval.', check: 'pattern: eval($A)' };
  await memory.import(row);
  await bus.request(StoreCheckSwitch, { scope, id: 'r1', on: false });
  expect(await memory.import(row)).toMatchObject({ unchanged: 1 });
  await memory.import({ ...row, reason: 'It is unsafe.' });
  expect((await memory.show('r1')).check.status).toBe('disabled');
  await memory.import({ ...row, check: undefined });
  expect((await memory.show('r1')).check).toBeUndefined();

  const rows = JSON.parse(
    JSON.stringify((await bus.request(ExportMemories, { scope })).rows).replace(RULE, 'nonsense'),
  );
  const validation = { problems: ['Line 1 of the check: no.'] };
  const { notices } = await bus.request(StoreRows, { scope: 'other', rows, validation });
  expect([await memory.running('other'), notices]).toEqual([
    [],
    expect.arrayContaining([expect.stringContaining('was refused')]),
  ]);
});

test('a rejected finding is never distilled, since a lesson from it would hide faults unlisted', async () => {
  const { reject, backlog, id } = await start();
  await reject(noTimeout, 'Our proxy sets every deadline.');
  expect([await backlog('read'), await backlog('relate')]).toEqual([[], [id]]);
});

describe('a lesson with code that broke it', () => {
  async function startWithTask() {
    const memory = await start();
    const { bus, backlog } = memory;
    await memory.import(
      { id: 'r1', text: 'Never call eval.' },
      { id: 't1', path: 'a.ts', hunk: '+eval(a)', comments: [{ body: 'Not eval, please.' }] },
    );
    const sources = await backlog('read');
    const { versions } = await bus.request(GetUnreadMaterial, { ...run, ids: sources });
    const lessons = [{ kind: 'rule', title: '', text: 'Never call eval.', sources }];
    await bus.request(StoreLessons, { scope, versions, lessons, model });
    await bus.request(StoreRelations, { scope, ids: await backlog('relate') });
    const [id] = await backlog('write-check');
    const task = async () => (await bus.request(GetCheckTask, { ...run, id })).task;
    const write = (version) =>
      bus.request(StoreWrittenCheck, {
        ...run,
        id,
        version,
        model,
        check: { rule: 'pattern: a', fixed: 'b' },
      });
    return { ...memory, id, task, write };
  }

  test("gets a model's check once that is tried, and loses it when the code is forgotten", async () => {
    const { bus, id, task, write, backlog, running, show } = await startWithTask();
    await write((await task()).version);
    expect(await backlog('try-check')).toEqual([id]);
    const { version } = await task();
    await bus.request(StoreCheckTrial, { ...run, id, version, status: 'active', reason: 'It passed.' });
    expect([await task(), await running()]).toEqual([undefined, expect.arrayContaining([id])]);

    await bus.request(DeleteMemory, { scope, id: 't1' });
    expect(await show(id)).toMatchObject({ status: 'active' });
    expect((await show(id)).check).toBeUndefined();
  });

  test('keeps the check that a person wrote while the model was writing', async () => {
    const { bus, id, task, write, show } = await startWithTask();
    const { version } = await task();
    await bus.request(StoreCheck, { scope, id, rule: RULE });
    await write(version);
    expect((await show(id)).check.rule).toBe(RULE);
  });

  test('has no task while that code is ignored', async () => {
    const { bus, id } = await startWithTask();
    expect(await bus.request(GetCheckTask, { scope, ignore: ['a.ts'], id })).toEqual({});
  });
});

test('material that is forgotten while a model reads it leaves no lesson', async () => {
  const memory = await start();
  await memory.import({ id: 't1', comments: [{ body: 'Not eval, please.' }] });
  const sources = await memory.backlog('read');
  const { versions } = await memory.bus.request(GetUnreadMaterial, { ...run, ids: sources });
  await memory.bus.request(DeleteMemory, { scope, id: 't1' });
  const lessons = [{ kind: 'rule', title: '', text: 'Never call eval.', sources }];
  expect(await memory.bus.request(StoreLessons, { scope, versions, lessons, model })).toEqual({ learned: 0 });
});

test('an accepted finding starts the count of rejections again', async () => {
  const { accept, reject, finding, running, id } = await start();
  for (const name of ['a', 'b']) await reject(finding(name));
  await accept(finding('c'));
  for (const name of ['d', 'e', 'e']) await reject(finding(name));
  expect(await running()).toEqual([id]);
  await reject(finding('f'));
  expect(await running()).toEqual([]);
});

test('a rejection of the whole kind turns the check off, and turning it on narrows that', async () => {
  const { bus, reject, finding, screen, running, id } = await start();
  await reject(finding('a'), 'Stop flagging this.', { reach: 'kind' });
  expect(await running()).toEqual([]);
  await bus.request(StoreCheckSwitch, { scope, id, on: true });
  const { withheld } = await screen(finding('a'), finding('b'));
  expect([withheld.map(({ findingId }) => findingId), await running()]).toEqual([['a'], [id]]);
});
