import { openEmbeddedBus, openNatsBus } from '@precedent/bus';
import { PrecedentError, ReviewCompleted } from '@precedent/contracts';
import { describeWithNats, eventually } from '@precedent/testing';
import { Workbench } from './workbench.js';

const bench = new Workbench();

/** `open()` gives the bus of a running server, and points the command line at it. */
function besideAServer(open) {
  test('letters are listed, replayed and discarded', async () => {
    const bus = await open();
    const handled = [];
    let broken = true;
    await bus.consume('workflow', ReviewCompleted, async ({ reviewId }) => {
      if (broken) throw new PrecedentError('not-found', 'No such \x1b[2Jreview.');
      handled.push(reviewId);
    });
    expect((await bench.run(['dead-letters', 'list'])).stdout).toBe('No dead letters.\n');
    for (const [index, reviewId] of ['r1', 'r2', 'r3', 'r4'].entries()) {
      await bus.publish(ReviewCompleted, { reviewId, scope: 'team', status: 'complete' }, reviewId);
      await eventually(async () => expect(await bus.deadLetters()).toHaveLength(index + 1));
    }
    const [first, second, ...rest] = (await bench.json('dead-letters', 'list')).map(({ id }) => id);
    expect((await bench.run(['dead-letters', 'list'])).stdout).toMatch(
      new RegExp(`^${first} .* workflow .*attempts: 1\n  No such review.\n  {"reviewId":"r1"`),
    );

    broken = false;
    expect(await bench.json('dead-letters', 'discard', first)).toEqual({ discarded: first });
    expect((await bench.run(['dead-letters', 'replay', second])).stdout).toBe(
      'Put 1 dead letter back in the queue.\n',
    );
    expect(await bench.json('dead-letters', 'replay', '--all')).toEqual({ replayed: rest });

    await eventually(() => expect(handled.toSorted()).toEqual(['r2', 'r3', 'r4']));
    expect(await bench.json('dead-letters', 'list')).toEqual([]);
    await bus.close();
  });
}

describe('in a data folder', () => {
  besideAServer(() => openEmbeddedBus(bench.env.PRECEDENT_HOME));
});

await describeWithNats('in a cluster', (freshUrl) => {
  besideAServer(() => openNatsBus((bench.env.NATS_URL = freshUrl())));
});

test.each([
  [['replay'], 'either the id'],
  [['replay', 'abc', '--all'], 'either the id'],
  [['replay', 'abc'], 'no dead letter abc'],
  [['discard', 'abc'], 'no dead letter abc'],
])('dead-letters %j is bad input', async (args, message) => {
  expect(await bench.run(['dead-letters', ...args])).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});
