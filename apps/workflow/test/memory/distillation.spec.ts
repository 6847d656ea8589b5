import {
  DistillationProgressed,
  DistillationRequested,
  DistilLessons,
  GetCheckTask,
  GetUnreadMaterial,
  ListBacklog,
  NO_USAGE,
  PrecedentError,
  ProveCheck,
  FindHostedScopes,
  ReadIgnoreList,
  StoreCheckTrial,
  StoreLessons,
  StoreWrittenCheck,
  WriteCheck,
} from '@precedent/contracts';
import { memoryOf, scope, startWorkflow } from './harness.js';

const spent = { model: 'scripted', usage: { ...NO_USAGE, modelCalls: 1, costUsd: 1 } };

/** `backlog` holds the batches that wait for each step, with spaces between a batch's ids. */
async function start(backlog, quotesFiles = true) {
  const workflow = await startWorkflow();
  const { bus, answer } = workflow;
  await answer(FindHostedScopes, { hosts: [], scopes: [scope] });
  await answer(ReadIgnoreList, { ignore: ['vendor/'] });
  await answer(ListBacklog, ({ step }) => ({
    batches: (backlog[step] ?? []).map((ids) => ids.split(' ')),
    quotesFiles,
  }));
  await answer(GetUnreadMaterial, ({ ids }) => ({
    mission: '',
    material: ids.map((id) => memoryOf({ id })),
    known: [],
    versions: ids.map((id) => ({ id, version: 1 })),
  }));
  await answer(StoreLessons, { learned: 1 });
  const distil = async (fields = {}) => {
    const { promise, resolve } = Promise.withResolvers();
    await bus.listen(DistillationProgressed, (progress) => progress.finished && resolve(progress));
    await bus.publish(DistillationRequested, { scope, runId: 'run', ...fields }, 'run');
    return promise;
  };
  return { ...workflow, distil };
}

test("a run stops at its budget, and memory is given the repository's ignore list", async () => {
  const { answer, asked, distil } = await start({ read: ['a', 'b', 'c'] });
  await answer(DistilLessons, { ...spent, lessons: [] });
  expect(await distil({ costUsd: 2 })).toMatchObject({
    read: 2,
    left: 1,
    learned: 2,
    problem: expect.stringContaining('budget'),
  });
  expect(asked(GetUnreadMaterial)[0].ignore).toEqual(['vendor/']);
});

test('the host is not asked for the ignore list when nothing quotes a file', async () => {
  const { answer, asked, distil } = await start({ read: ['a'] }, false);
  await answer(DistilLessons, { ...spent, lessons: [] });
  expect(await distil()).toMatchObject({ read: 1, left: 0 });
  expect(asked(ReadIgnoreList)).toEqual([]);
  expect(asked(GetUnreadMaterial)[0].ignore).toEqual(['**']);
});

test.each([
  ['one batch that the model cannot answer holds up no other', ['b'], { read: 4, left: 1 }],
  ['three in a row end the step', ['a', 'b', 'c'], { read: 0, left: 5 }],
])('%s', async (_, failing, progress) => {
  const { answer, distil } = await start({ read: ['a', 'b', 'c', 'd', 'e'] });
  await answer(DistilLessons, ({ material: [{ id }] }) => {
    if (failing.includes(id)) throw new PrecedentError('unavailable', 'No answer.');
    return { ...spent, lessons: [] };
  });
  expect(await distil()).toMatchObject({ ...progress, problem: 'No answer.' });
});

test('a batch that is too much for the model is halved, until only what it cannot read is left', async () => {
  const { answer, distil } = await start({ read: ['a b c d'] });
  await answer(DistilLessons, ({ material }) => ({
    ...spent,
    lessons: [],
    failure: material.some(({ id }) => id === 'a') ? { message: 'Too long.', isTooMuch: true } : undefined,
  }));
  expect(await distil({ costUsd: 9 })).toMatchObject({
    read: 3,
    left: 1,
    problem: 'Too long.',
    usage: { costUsd: 5 },
  });
});

test('an answer that cannot be used counts against the budget', async () => {
  const { answer, distil } = await start({ read: ['a b', 'c', 'd'] });
  await answer(DistilLessons, { ...spent, lessons: [], failure: { message: 'Refused.', isTooMuch: false } });
  expect(await distil({ costUsd: 2 })).toMatchObject({ read: 0, left: 4, usage: { costUsd: 2 } });
});

describe('a check', () => {
  /** Memory gives out these steps in turn, as each result is stored. */
  async function startChecking(backlog, steps) {
    const workflow = await start(backlog);
    const check = {
      rule: 'pattern: a',
      status: 'refused',
      reason: 'Too noisy.',
      source: 'model',
      objections: [],
    };
    const task = { lesson: memoryOf({ check }), offences: [{ label: '#1', code: 'a' }], version: 'v' };
    await workflow.answer(GetCheckTask, () => (steps[0] ? { task: { ...task, step: steps[0] } } : {}));
    for (const subject of [StoreWrittenCheck, StoreCheckTrial])
      await workflow.answer(subject, () => (steps.shift(), {}));
    return workflow;
  }

  test('that is refused goes back to the model once, with the reason', async () => {
    const { answer, asked, distil } = await startChecking({ 'write-check': ['l-1'] }, [
      'write',
      'try',
      'repair',
      'try',
      'repair',
    ]);
    await answer(WriteCheck, { ...spent, check: { rule: 'pattern: a', fixed: 'b' } });
    await answer(ProveCheck, { status: 'refused', reason: 'Too noisy.' });
    expect(await distil()).toMatchObject({ checks: { refused: 1 } });
    expect(asked(WriteCheck).map(({ refused }) => refused?.reason)).toEqual([undefined, 'Too noisy.']);
  });

  test('goes on waiting while graph is down', async () => {
    const { distil } = await startChecking({ 'try-check': ['l-1'] }, ['try']);
    expect(await distil()).toMatchObject({ checks: { waiting: 1 } });
  });
});
