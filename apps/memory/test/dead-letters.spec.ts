import { ForgetMemory, PrecedentError, ReviewCompleted } from '@precedent/contracts';
import { eventually } from '@precedent/testing';
import { scope, startMemory } from './harness.js';

test('forgetting discards the dead letters that quote the memory, and no others', async () => {
  const { bus, add } = await startMemory();
  const { memory } = await add('Release every "mutex" that you take.');
  await bus.consume('gateway', ReviewCompleted, async ({ reviewId }) => {
    throw new PrecedentError(
      'invalid-input',
      reviewId === 'quoting' ? `Refused: ${memory.text}` : 'Refused.',
    );
  });
  for (const reviewId of ['quoting', 'other'])
    await bus.publish(ReviewCompleted, { reviewId, scope, status: 'complete' }, reviewId);
  await eventually(async () => expect(await bus.deadLetters()).toHaveLength(2));

  await bus.request(ForgetMemory, { scope, id: memory.id });
  expect(await bus.deadLetters()).toMatchObject([{ message: 'Refused.' }]);
});
