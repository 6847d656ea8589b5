import { setTimeout as sleep } from 'node:timers/promises';
import { jetstreamManager } from '@nats-io/jetstream';
import { describeWithNats, describeWithOwnServer, eventually, NATS, natsWith } from '@precedent/testing';
import { connectNats, openNatsBus } from '../src/index.js';
import { busContract } from './bus-contract.js';
import { slowResponder, stuckConsumer, stuckOnBacklog } from './crash.js';
import {
  Asked,
  brokenService,
  collect,
  Echo,
  echo,
  failure,
  Happened,
  lettersOf,
  publishAll,
} from './subjects.js';

const opened = [];
async function open(url, options) {
  const bus = await openNatsBus(url, options);
  opened.push(bus);
  return bus;
}
const closeAll = () => Promise.all(opened.splice(0).map((bus) => bus.close()));

await describeWithNats('the NATS bus', (freshUrl) => {
  afterEach(closeAll);

  describe('contract', () => {
    busContract(() => {
      const url = freshUrl();
      return (options) => openNatsBus(url, options);
    });
  });

  test('namespaces on one server share nothing', async () => {
    const [one, other] = [await open(freshUrl()), await open(freshUrl())];
    await one.respond('a', Echo, echo);
    await publishAll(one, 'theirs');
    await publishAll(other, 'ours');

    const seen = await collect(other, 'a');
    await eventually(() => expect(seen).toEqual(['ours']));
    await expect(other.request(Echo, { text: '' })).rejects.toMatchObject(failure('unavailable'));
  });

  test('replicas may set up an empty namespace at the same time', async () => {
    const url = freshUrl();
    const replicas = await Promise.all([1, 2, 3].map(async () => collect(await open(url), 'a')));
    await publishAll(opened[0], 'x');

    await eventually(() => expect(replicas.flat()).toEqual(['x']));
  });

  test('a replica that closes first sends every page of its reply', async () => {
    const url = freshUrl();
    const [caller, replica] = [await open(url), await open(url)];
    await replica.respond('a', Echo, (input) => (replica.close(), echo(input)));

    expect((await caller.request(Echo, { text: 'x', times: 5e6 })).text.length).toBe(5e6);
  });

  test('an event stays with a slow replica, and moves on when that replica dies', async () => {
    const url = freshUrl();
    const options = { ackWaitMs: 2000 };
    const slow = await stuckConsumer(`openNatsBus(${JSON.stringify(url)}, ${JSON.stringify(options)})`);
    const seen = await collect(await open(url, options), 'a');
    await sleep(options.ackWaitMs * 1.5);
    expect(seen).toEqual([]);

    await slow.kill('SIGKILL');
    await eventually(() => expect(seen).toEqual(['x']));
  });

  test('a crash amid a backlog loses nothing, and costs an attempt only to what was being handled', async () => {
    const url = freshUrl();
    const crashing = await stuckOnBacklog(`openNatsBus(${JSON.stringify(url)}, { ackWaitMs: 1000 })`, 30);
    await crashing.kill('SIGKILL');

    // With one attempt each, whatever had used one becomes a dead letter.
    const seen = [];
    for (let replicas = 0; replicas < 2; replicas++) {
      const bus = await open(url, { ackWaitMs: 1000, retryDelaysMs: [] });
      await bus.consume('a', Asked, async ({ id }) => void seen.push(id));
    }
    const letters = await lettersOf(opened[0], 4);
    await eventually(() => expect(seen).toHaveLength(26));
    expect(new Set([...seen, ...letters.map(({ payload }) => JSON.parse(payload).id)]).size).toBe(30);
  });

  test('a consumer that exists takes on a new ack wait', async () => {
    const url = freshUrl();
    await (
      await stuckConsumer(`openNatsBus(${JSON.stringify(url)}, { ackWaitMs: 3_600_000 })`)
    ).kill('SIGKILL');

    const seen = await collect(await open(url, { ackWaitMs: 1000 }), 'a');
    await eventually(() => expect(seen).toEqual(['x']));
  });

  test.each([
    ['is killed', 'SIGKILL', 20_000],
    ['freezes with its connection open', 'SIGSTOP', 500],
  ])('a request fails long before its timeout when its responder %s', async (_, signal, ackWaitMs) => {
    const url = freshUrl();
    const responder = await slowResponder(url, 'await new Promise(() => {})');
    const bus = await open(url, { ackWaitMs });
    const failed = bus.request(Echo, { text: '' }, { timeoutMs: 3_600_000 }).catch((error) => error);
    await responder.printed('handling');
    responder.kill(signal);

    expect(await failed).toMatchObject(failure('unavailable', 'stopped before it answered'));
    await responder.kill('SIGKILL');
  });

  test.each([
    ['works for many ack waits', 'await new Promise((done) => setTimeout(done, 4000))'],
    [
      'blocks its event loop for longer than one',
      'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1500)',
    ],
  ])('a responder that %s is waited for', async (_, work) => {
    const url = freshUrl();
    const responder = await slowResponder(url, work);
    const bus = await open(url, { ackWaitMs: 1000 });

    expect(await bus.request(Echo, { text: 'late' })).toEqual({ text: 'late' });
    await responder.kill('SIGKILL');
  });

  test('a dead letter outlives its event, and never stands for the one that took its place', async () => {
    const url = freshUrl();
    const bus = await open(url, { retryDelaysMs: [] });
    const service = await brokenService(bus, 'a');
    await publishAll(bus, 'x');
    const [letter] = await lettersOf(bus, 1);
    const link = await connectNats(url);
    await (await jetstreamManager(link.connection)).streams.delete(`${link.namespace}-events`);
    await link.close();
    service.broken = false;
    await publishAll(bus, 'y');

    await bus.replayDeadLetter(letter.id);
    await eventually(() => expect(service.handled).toEqual(['y', 'x']));
  });

  test('replaying every dead letter takes a few requests for each, not one for every pair', async () => {
    const url = freshUrl();
    const bus = await open(url, { retryDelaysMs: [] });
    const service = await brokenService(bus, 'a');
    await publishAll(bus, ...Array.from({ length: 40 }, (_, n) => `${n}`));
    const letters = await lettersOf(bus, 40);
    service.broken = false;
    const link = await connectNats(url);
    const reads = link.connection.subscribe(`$JS.API.STREAM.MSG.GET.${link.namespace}-dead-letters`);
    await link.connection.flush();
    for (const { id } of letters) await bus.replayDeadLetter(id);
    await link.connection.flush();

    expect(reads.getReceived()).toBe(40);
    reads.unsubscribe();
    await link.close();
    await eventually(() => expect(service.handled).toHaveLength(40));
  });

  test('a stream that has gone is set up again', async () => {
    const url = freshUrl();
    const bus = await open(url);
    const seen = await collect(bus, 'a');
    const link = await connectNats(url);
    await (await jetstreamManager(link.connection)).streams.delete(`${link.namespace}-events`);
    await link.close();

    await publishAll(bus, 'x');
    await eventually(() => expect(seen).toEqual(['x']));
  });
});

await describeWithOwnServer(NATS, 'the NATS bus, when its server stops', (server) => {
  test('says so, and carries on after a restart', async () => {
    const bus = await open(server().url);
    await bus.respond('a', Echo, echo);
    const seen = await collect(bus, 'a');

    await server().stop();
    await eventually(() =>
      expect(bus.request(Echo, { text: '' }, { timeoutMs: 100 })).rejects.toMatchObject(
        failure('unavailable', 'connection is down'),
      ),
    );
    await expect(bus.check()).rejects.toMatchObject(failure('unavailable'));
    await expect(openNatsBus(server().url)).rejects.toMatchObject(
      failure('unavailable', 'Cannot reach NATS'),
    );

    await server().resume();
    await publishAll(bus, 'x');
    await eventually(() => expect(seen).toEqual(['x']));
    expect(await bus.request(Echo, { text: 'back' })).toEqual({ text: 'back' });
    await closeAll();
  });

  test('can still be closed', async () => {
    const bus = await open(`${server().url}/closing`);
    await bus.respond('a', Echo, echo);
    await bus.consume('a', Happened, async () => {});
    await server().stop();

    await expect(closeAll()).resolves.toHaveLength(1);
  });
});

const password = 'p@ss,w:rd/' + '1';

await describeWithOwnServer(
  natsWith('--jetstream', '--user', 'app', '--pass', password),
  'NATS with a password',
  (server) => {
    const signedWith = (text) => server().url.replace('//', `//app:${encodeURIComponent(text)}@`);

    test('takes it from the URL', async () => {
      expect(await (await open(signedWith(password))).deadLetters()).toEqual([]);
      await closeAll();
    });

    test('refuses a wrong one without repeating it', async () => {
      const error = await openNatsBus(signedWith('mistaken')).catch((thrown) => thrown);

      expect(error).toMatchObject(failure('invalid-input', 'refused the credentials'));
      expect(error.message).not.toContain('mistaken');
    });
  },
);

await describeWithOwnServer(natsWith(), 'NATS without JetStream', (server) => {
  test('is refused, with the flag that it needs', async () => {
    await expect(openNatsBus(server().url)).rejects.toMatchObject(failure('invalid-input', '--jetstream'));
  });
});
