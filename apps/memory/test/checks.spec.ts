import {
  ConfigureScope,
  DistillationProgressed,
  DistillationRequested,
  DistilLessons,
  ExportMemories,
  ForgetMemory,
  ImportMemories,
  ListChecks,
  NO_USAGE,
  ProveCheck,
  RelateLessons,
  RestoreMemory,
  RetireMemory,
  SetCheck,
  ShareMemory,
  SwitchCheck,
  ValidateChecks,
  WriteCheck,
} from '@precedent/contracts';
import { noTimeout } from './findings.js';
import { scope, startMemory } from './harness.js';

const RULE = 'pattern: fetch($URL)';
const spent = { model: 'scripted', usage: { ...NO_USAGE, modelCalls: 1, costUsd: 1 } };

/** Memory with one checked lesson, beside a graph that takes any rule with a pattern. */
async function start() {
  const memory = await startMemory();
  const { bus } = memory;
  await bus.respond('graph', ValidateChecks, async ({ rules }) => ({
    problems: rules.map((rule) => (rule.startsWith('pattern:') ? null : 'Line 1 of the check: no.')),
  }));
  await bus.respond('graph', ProveCheck, async () => ({ status: 'active', reason: 'It passed.' }));
  await bus.respond('reasoning', RelateLessons, async ({ pairs }) => ({
    ...spent,
    relations: pairs.map((pair) =>
      pair.every(({ text }) => text.includes('timeout')) ? 'same' : 'unrelated',
    ),
  }));
  await bus.respond('reasoning', WriteCheck, async () => ({
    ...spent,
    check: { rule: 'pattern: a', fixed: 'b' },
  }));
  const { id } = (await memory.add('Every fetch has a timeout.')).memory;
  await bus.request(SetCheck, { scope, id, rule: RULE });

  let runs = 0;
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
    async distil(costUsd = 100) {
      const { promise, resolve } = Promise.withResolvers();
      const runId = `run-${++runs}`;
      await bus.listen(
        DistillationProgressed,
        (progress) => progress.runId === runId && progress.finished && resolve(progress),
      );
      await bus.publish(DistillationRequested, { scope, runId, costUsd }, runId);
      return promise;
    },
  };
}

test('a check runs while its lesson is in force, wherever that is shared', async () => {
  const { bus, id, running } = await start();
  const sibling = 'example.com/shop/web';
  await bus.request(ShareMemory, { scope, id, shared: true });
  expect(await running(sibling)).toEqual([]);
  await bus.request(ConfigureScope, { scope, visibility: 'public' });
  expect(await running(sibling)).toEqual([id]);

  await bus.request(RetireMemory, { scope, id });
  expect([await running(), await running(sibling)]).toEqual([[], []]);
  await bus.request(RestoreMemory, { scope, id });
  expect(await running()).toEqual([id]);
  await bus.request(ForgetMemory, { scope, id });
  expect([await running(), await running(sibling)]).toEqual([[], []]);
});

test('the twin that stays takes over the check', async () => {
  const memory = await start();
  await memory.import({ id: 'old', text: 'Give each fetch a timeout.', createdAt: '2020-01-01' });
  expect(await memory.distil()).toMatchObject({ merged: 1 });
  const kept = await memory.show('old');
  expect([await memory.running(), kept.check.rule]).toEqual([[kept.id], RULE]);
});

test("a row's check follows its row, and an exported one is validated", async () => {
  const memory = await start();
  const { bus } = memory;
  const row = { id: 'r1', text: 'No eval.', check: 'pattern: eval($A)' };
  await memory.import(row);
  await bus.request(SwitchCheck, { scope, id: 'r1', on: false });
  expect(await memory.import(row)).toMatchObject({ unchanged: 1 });
  await memory.import({ ...row, reason: 'It is unsafe.' });
  expect((await memory.show('r1')).check.status).toBe('disabled');
  await memory.import({ ...row, check: undefined });
  expect((await memory.show('r1')).check).toBeUndefined();

  const rows = JSON.parse(
    JSON.stringify((await bus.request(ExportMemories, { scope })).rows).replace(RULE, 'nonsense'),
  );
  const { notices } = await bus.request(ImportMemories, { scope: 'other', rows });
  expect([await memory.running('other'), notices]).toEqual([
    [],
    expect.arrayContaining([expect.stringContaining('was refused')]),
  ]);
});

test('a rejected finding is never distilled, since a lesson from it would hide faults unlisted', async () => {
  const memory = await start();
  await memory.distil();
  await memory.reject(noTimeout, 'Our proxy sets every deadline.');
  expect(await memory.distil()).toMatchObject({ read: 0, left: 0 });
});

test('a run that is out of budget resumes, and forgetting its code takes a check along', async () => {
  const memory = await start();
  await memory.distil();
  await memory.bus.respond('reasoning', DistilLessons, async ({ material }) => ({
    ...spent,
    lessons: [{ kind: 'rule', title: '', text: 'Never call eval.', sources: material.map(({ id }) => id) }],
  }));
  await memory.import(
    { id: 'r1', text: 'Never call eval.' },
    { id: 't1', path: 'a.ts', hunk: '+eval(a)', comments: [{ body: 'Not eval, please.' }] },
  );
  expect(await memory.distil(1)).toMatchObject({
    problem: expect.stringContaining('budget'),
    checks: { active: 0 },
  });
  expect(await memory.distil()).toMatchObject({ left: 0, checks: { active: 1 } });

  await memory.bus.request(ForgetMemory, { scope, id: 't1' });
  const lesson = await memory.show('r1');
  expect([lesson.status, lesson.check]).toEqual(['active', undefined]);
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
  await bus.request(SwitchCheck, { scope, id, on: true });
  const { withheld } = await screen(finding('a'), finding('b'));
  expect([withheld.map(({ findingId }) => findingId), await running()]).toEqual([['a'], [id]]);
});
