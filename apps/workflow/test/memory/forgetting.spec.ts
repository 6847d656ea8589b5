import {
  BlankVerdicts,
  DeleteMemory,
  DeletePerson,
  EraseTraces,
  ForgetMemory,
  ForgetPerson,
  GetMemory,
  personDigest,
  PlanMemoryErasure,
  PlanPersonErasure,
  PrecedentError,
  ReviewCompleted,
  SetMemoryStatus,
} from '@precedent/contracts';
import { eventually } from '@precedent/testing';
import { memoryOf, scope, startWorkflow } from './harness.js';

const PASSAGE = 'Release every "mutex" that you take';
const erasureOf = (id) => ({ scope, id, within: [scope], except: [], passages: [PASSAGE] });
const verdict = { scope, id: 'r-1', title: 'The mutex is never released' };

/** A memory whose words reached one verdict that a lesson was worded from, and `others`. */
async function start(memory = memoryOf(), others = []) {
  const workflow = await startWorkflow();
  const { answer } = workflow;
  const plan = ({ blanked }) => ({ memories: [memory, ...blanked].map(({ id }) => erasureOf(id)) });
  let blankings = 0;
  await answer(GetMemory, { ...memory, shared: false });
  await answer(PlanMemoryErasure, plan);
  await answer(PlanPersonErasure, plan);
  await answer(BlankVerdicts, () => ({
    blanked: [blankings++ ? { ...verdict, title: '[forgotten]' } : verdict, ...others],
    lessonSources: [{ scope, id: verdict.id }],
  }));
  await answer(DeleteMemory, { ...memory, alsoForgotten: [] });
  await answer(DeletePerson, { forgotten: 1, changed: 0 });
  return { ...workflow, forget: () => workflow.bus.request(ForgetMemory, { scope, id: 'row-1' }) };
}

test('words are followed into verdicts, and reviews are erased again once the memory is gone', async () => {
  const { answer, asked, order, forget } = await start();
  await answer(EraseTraces, { findings: [] });
  await forget();
  expect(asked(EraseTraces).map(({ memories }) => memories.map(({ id }) => id))).toEqual([
    ['l-1'],
    ['r-1'],
    ['l-1', 'r-1'],
  ]);
  expect(asked(DeleteMemory)).toEqual([{ scope, id: 'l-1', blanked: [verdict] }]);
  expect(order().slice(-2)).toEqual([DeleteMemory, EraseTraces]);
});

test('a rule is forgotten though its verdicts would not fit one message', async () => {
  const others = Array.from({ length: 4000 }, (_, at) => ({ scope, id: `a-${at}`, title: 'x'.repeat(300) }));
  const { answer, asked, forget } = await start(memoryOf(), others);
  await answer(EraseTraces, { findings: [] });
  await forget();
  const erased = asked(EraseTraces).flatMap(({ memories }) => memories.map(({ id }) => id));
  expect(new Set(erased).size).toBe(others.length + 2);
  expect(asked(DeleteMemory)).toEqual([{ scope, id: 'l-1', blanked: [verdict] }]);
});

test('the memory stays while reasoning is down, so that forgetting can be asked for again', async () => {
  const { asked, forget } = await start();
  await expect(forget()).rejects.toMatchObject({ code: 'unavailable' });
  expect(asked(DeleteMemory)).toEqual([]);
});

test('a verdict is undone before it is forgotten', async () => {
  const memory = memoryOf({ id: 'r-2', kind: 'rejection', findingId: 'f-2' });
  const { answer, asked, order, forget } = await start(memory);
  await answer(EraseTraces, { findings: [] });
  await answer(SetMemoryStatus, { memory, outcome: 'updated', notices: [] });
  await forget();
  expect(asked(SetMemoryStatus)).toEqual([{ scope, id: 'r-2', status: 'retired' }]);
  expect(order().indexOf(SetMemoryStatus)).toBeLessThan(order().indexOf(PlanMemoryErasure));
});

test("reasoning erases a person's name by its digest", async () => {
  const { bus, answer, asked } = await start();
  await answer(EraseTraces, { findings: [] });
  expect(await bus.request(ForgetPerson, { person: '@Ana' })).toEqual({ forgotten: 1, changed: 0 });
  expect(asked(EraseTraces).at(-1)).toEqual({ memories: [], person: personDigest('ana') });
});

test('forgetting discards the dead letters that quote the memory, and no others', async () => {
  const { bus, answer, forget } = await start();
  await answer(EraseTraces, { findings: [] });
  await bus.consume('notifier', ReviewCompleted, async ({ reviewId }) => {
    throw new PrecedentError('invalid-input', reviewId === 'quoting' ? `Refused: ${PASSAGE}.` : 'Refused.');
  });
  for (const reviewId of ['quoting', 'other'])
    await bus.publish(ReviewCompleted, { reviewId, scope, status: 'complete' }, reviewId);
  await eventually(async () => expect(await bus.deadLetters()).toHaveLength(2));

  await forget();
  expect(await bus.deadLetters()).toMatchObject([{ message: 'Refused.' }]);
});
