import { setImmediate } from 'node:timers/promises';
import { JobBudget } from './job-budget.js';

const price = { input: 2, output: 10, cacheRead: 0.2, cacheWrite: 2.5 };
const used = (input, output, cacheRead = 0, cacheWrite = 0) => ({ input, output, cacheRead, cacheWrite });

test('each kind of token has its price', () => {
  const budget = new JobBudget({ tokens: 1e9, costUsd: 100 }, price);
  budget.book(used(1e6, 1e5, 2e6, 4e5));
  expect(budget.totals()).toEqual({
    inputTokens: 3.4e6,
    outputTokens: 1e5,
    cacheReadTokens: 2e6,
    costUsd: 4.4,
  });
});

test('an unknown price is null, not free', () => {
  expect(new JobBudget({ tokens: 1, costUsd: 1 }, undefined).totals().costUsd).toBeNull();
});

test('a free model is held to the token budget alone', async () => {
  const budget = new JobBudget({ tokens: 1e6, costUsd: 1 }, { input: 0, output: 0 });
  expect((await budget.reserve(1000, 16_000)).maxTokens).toBe(16_000);
});

test.each([
  [{ tokens: 5000, costUsd: 100 }, 4000],
  [{ tokens: 1e6, costUsd: 0.0325 }, 3000],
])('the answer is held to what is left of %j', async (budget, maxTokens) => {
  expect((await new JobBudget(budget, price).reserve(1000, 16_000)).maxTokens).toBe(maxTokens);
});

test.each([
  [{ tokens: 1500, costUsd: 100 }, 'budget of 1,500 tokens'],
  [{ tokens: 1e6, costUsd: 0.001 }, 'budget of $0.001'],
])('a call that %j cannot pay for is refused', async (budget, message) => {
  await expect(new JobBudget(budget, price).reserve(1000, 16_000)).rejects.toThrow(message);
});

test('a call waits for one in flight, which may leave it room', async () => {
  const budget = new JobBudget({ tokens: 20_000, costUsd: 100 }, price);
  const first = await budget.reserve(1000, 16_000);
  let second;
  void budget.reserve(1000, 16_000).then((reservation) => (second = reservation));
  await setImmediate();
  expect(second).toBeUndefined();

  first.settle(used(1000, 200));
  await setImmediate();
  expect(second.maxTokens).toBe(16_000);
});
