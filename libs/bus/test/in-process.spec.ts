import { jest } from '@jest/globals';
import { eventually, tempDir } from '@precedent/testing';
import { EventQueue } from '../src/in-process/event-queue.js';
import { openEmbeddedBus, openPrivateBus } from '../src/index.js';
import { EVENTS } from '../src/transport.js';
import { busContract } from './bus-contract.js';
import { stuckConsumer } from './crash.js';
import { brokenService, collect, failure, Happened, lettersOf, publishAll } from './subjects.js';

describe('the embedded bus', () => {
  busContract(() => {
    const home = tempDir();
    return (options) => openEmbeddedBus(home, options);
  });
});

test('a data folder has one owner, and the next one at once takes over what a crash left', async () => {
  const home = tempDir();
  const owner = await stuckConsumer(`openEmbeddedBus(${JSON.stringify(home)})`);
  expect(() => openEmbeddedBus(home)).toThrow(expect.objectContaining(failure('conflict', home)));
  await owner.kill('SIGKILL');

  const bus = openEmbeddedBus(home);
  const seen = await collect(bus, 'a');
  // Timers fire in order, so this shows that nothing was waited out.
  await new Promise((resolve) => setTimeout(resolve, 5));
  expect(seen).toEqual(['x']);
  await bus.close();
});

test('an event whose last attempt ended in a crash is not tried again', async () => {
  const home = tempDir();
  const owner = await stuckConsumer(`openEmbeddedBus(${JSON.stringify(home)})`);
  await owner.kill('SIGKILL');

  const bus = openEmbeddedBus(home, { retryDelaysMs: [] });
  const seen = await collect(bus, 'a');
  await eventually(async () =>
    expect(await bus.deadLetters()).toMatchObject([failure('internal', 'stopped')]),
  );
  expect(seen).toEqual([]);
  await bus.close();
});

test('old events are dropped, unless a service has yet to handle them', async () => {
  const bus = openPrivateBus();
  await publishAll(bus, 'handled');
  const done = Promise.withResolvers();
  const consumer = await bus.consume('a', Happened, async () => done.resolve());
  await done.promise;
  await consumer.close();
  await publishAll(bus, 'owed');

  const clock = jest.spyOn(Date, 'now').mockReturnValue(Date.now() + EVENTS.retentionMs + 1000);
  await publishAll(bus, 'new');
  clock.mockRestore();

  const seen = await collect(bus, 'b');
  await eventually(() => expect(seen).toEqual(['owed', 'new']));
  await bus.close();
});

test('a command does not wait out a rate limit', async () => {
  const bus = openPrivateBus({ retryDelaysMs: [1] });
  const until = new Date(Date.now() + 3_600_000);
  await bus.consume('a', Happened, () => Promise.reject(Object.assign(new Error('Throttled.'), { until })));
  await publishAll(bus, 'x');

  expect(await lettersOf(bus, 1)).toMatchObject([{ attempts: 2 }]);
  await bus.close();
});

test('an outcome that could not be written at first is not left for the next start', async () => {
  const bus = openPrivateBus({ retryDelaysMs: [1] });
  const full = jest.spyOn(EventQueue.prototype, 'settle').mockImplementationOnce(() => {
    throw new Error('The disk is full.');
  });
  await brokenService(bus, 'a');
  await publishAll(bus, 'x');

  expect(await lettersOf(bus, 1)).toMatchObject([{ attempts: 2 }]);
  full.mockRestore();
  await bus.close();
});

test('private buses share nothing', async () => {
  const [one, other] = [openPrivateBus(), openPrivateBus()];
  await publishAll(one, 'theirs');
  await publishAll(other, 'ours');

  const seen = await collect(other, 'a');
  await eventually(() => expect(seen).toEqual(['ours']));
  await Promise.all([one.close(), other.close()]);
});
