import { setTimeout as sleep } from 'node:timers/promises';
import { LIMITS, PrecedentError } from '@precedent/contracts';
import { inSpan, startTelemetry } from '@precedent/telemetry';
import { eventually, startOtlpReceiver } from '@precedent/testing';
import { z } from 'zod';
import { EventAbandoned } from '../src/index.js';
import { EVENTS } from '../src/transport.js';
import { deadLetterContract } from './dead-letter-contract.js';
import { fairnessContract } from './fairness-contract.js';
import { requestContract } from './request-contract.js';
import {
  AlsoHappened,
  collect,
  Echo,
  echo,
  failure,
  Happened,
  lettersOf,
  publishAll,
  Ticked,
} from './subjects.js';

/** What every bus must do. `newSite()` gives a function that opens, and later reopens, one empty bus. */
export function busContract(newSite) {
  const options = { retryDelaysMs: [10, 20] };
  let open;
  let bus;
  beforeEach(async () => {
    open = newSite();
    bus = await open(options);
  });
  afterEach(() => bus.close());

  describe('a request', () => {
    requestContract(() => bus);
  });

  describe('a dead letter', () => {
    deadLetterContract(() => bus);
  });

  describe('a backlog', () => {
    fairnessContract(() => bus);
  });

  describe('an event', () => {
    test('reaches each service, even one that starts after another has handled it', async () => {
      await publishAll(bus, 'early');
      const first = await collect(bus, 'a');
      await publishAll(bus, 'late');
      await eventually(() => expect(first).toEqual(['early', 'late']));

      const second = await collect(bus, 'b');
      await eventually(() => expect(second).toEqual(['early', 'late']));
    });

    test('reaches one replica of a service', async () => {
      const replicas = [await collect(bus, 'a'), await collect(bus, 'a')];
      const ids = [...'abcdefghijkl'];
      await publishAll(bus, ...ids);

      await eventually(() => expect(replicas.flat().sort()).toEqual(ids));
    });

    test('is stored once for each id and subject, whatever text the id is', async () => {
      const id = `a b\r\n*>é${'x'.repeat(100_000)}`;
      await bus.publish(Happened, { id: 'first' }, id);
      await bus.publish(Happened, { id: 'copy' }, id);
      await bus.publish(AlsoHappened, { id: 'other subject' }, id);
      await publishAll(bus, 'last');

      const seen = [await collect(bus, 'a'), await collect(bus, 'a', AlsoHappened)];
      await eventually(() => expect(seen).toEqual([['first', 'last'], ['other subject']]));
    });

    test('is refused when it is malformed or too large', async () => {
      await expect(bus.publish(Happened, { id: 7 }, '1')).rejects.toMatchObject(
        failure('invalid-input', 'id:'),
      );
      await expect(publishAll(bus, 'x'.repeat(LIMITS.messageBytes))).rejects.toMatchObject(
        failure('too-large'),
      );
    });

    test.each([
      [{ [AlsoHappened.name]: 1 }, EVENTS.concurrency],
      [{ [Happened.name]: 1 }, 1],
      [{ [Happened.name]: 6 }, 6],
    ])('is handled beside a few others, and the rest wait: %j', async (concurrency, slots) => {
      await bus.close();
      bus = await open({ ...options, concurrency });
      const finish = Promise.withResolvers();
      let started = 0;
      await publishAll(bus, ...'abcdefg');
      await bus.consume('a', Happened, () => (started++, finish.promise));
      await eventually(() => expect(started).toBeGreaterThanOrEqual(slots));
      await sleep(100);
      const atOnce = started;
      finish.resolve();

      expect(atOnce).toBe(slots);
      await eventually(() => expect(started).toBe(7));
    });

    test('is tried again after a failure, by the service that failed alone', async () => {
      let attempts = 0;
      const other = await collect(bus, 'b');
      await bus.consume('a', Happened, async () => {
        if (++attempts < 3) throw new PrecedentError('unavailable', 'Not yet.');
      });
      await publishAll(bus, 'x');

      await eventually(() => expect([attempts, other]).toEqual([3, ['x']]));
      expect(await bus.deadLetters()).toEqual([]);
    });

    test('does not hold up others while it waits for its next attempt', async () => {
      await bus.close();
      bus = await open({ retryDelaysMs: [3_600_000] });
      const seen = [];
      await bus.consume('a', Happened, async ({ id }) => {
        seen.push(id);
        throw new Error('oops');
      });
      await publishAll(bus, ...'abcdefg');

      await eventually(() => expect(seen).toEqual([...'abcdefg']));
    });

    test.each([
      ['its handler', (fail) => fail()],
      [
        'the cause of its error',
        (fail) => fail().catch((cause) => Promise.reject(new Error('no', { cause }))),
      ],
      ['a service that it asked', () => bus.request(Echo, { text: '' })],
    ])('is not tried again before the time that %s names', async (_, handle) => {
      const until = new Date(Date.now() + 1000);
      const fail = async () => {
        if (Date.now() >= until.getTime() - 5) return { text: '' };
        throw Object.assign(new PrecedentError('unavailable', 'Throttled.'), { until });
      };
      const outcomes = [];
      await bus.respond('b', Echo, fail);
      await bus.consume('a', Happened, async () => {
        outcomes.push('tried');
        await handle(fail);
        outcomes.push('handled');
      });
      await publishAll(bus, 'x');

      await eventually(() => expect(outcomes).toContain('handled'));
      expect(outcomes.length).toBeLessThanOrEqual(3);
    });

    test.each([
      ['internal', 3],
      ['invalid-input', 1],
    ])('that always fails as %s is a dead letter after %i attempts', async (code, attempts) => {
      const announced = Promise.withResolvers();
      let calls = 0;
      await bus.listen(EventAbandoned, announced.resolve);
      await bus.consume('a', Happened, async () => {
        calls++;
        throw new PrecedentError(code, 'No good.');
      });
      await publishAll(bus, 'x');

      const [letter] = await lettersOf(bus, 1);
      expect(letter).toMatchObject({
        service: 'a',
        subject: Happened.name,
        payload: '{"id":"x"}',
        code,
        attempts,
      });
      expect(await announced.promise).toEqual(letter);
      expect(calls).toBe(attempts);
    });

    test('that a sender with another schema wrote never reaches the handler', async () => {
      const seen = await collect(bus, 'a');
      await bus.publish({ ...Happened, input: z.object({ id: z.int() }) }, { id: 7 }, '7');

      expect(await lettersOf(bus, 1)).toMatchObject([failure('invalid-input', 'id:')]);
      expect(seen).toEqual([]);
    });

    test('outlives the bus until it is handled, and no longer', async () => {
      const before = [];
      const consumer = await bus.consume('a', Happened, async ({ id }) => void before.push(id));
      await publishAll(bus, 'handled');
      await eventually(() => expect(before).toEqual(['handled']));
      await consumer.close();
      await publishAll(bus, 'waiting');
      await bus.close();

      bus = await open(options);
      await publishAll(bus, 'handled', 'new');
      const after = await collect(bus, 'a');
      await eventually(() => expect(after).toEqual(['waiting', 'new']));
    });
  });

  test('a signal reaches everyone who is listening, in order, whatever another listener does', async () => {
    const heard = [[], []];
    bus.signal(Ticked, { n: 0 });
    await bus.listen(Ticked, () => {
      throw new Error('oops');
    });
    for (const list of heard) await bus.listen(Ticked, ({ n }) => list.push(n));
    for (const n of [1, 'malformed', 'x'.repeat(LIMITS.messageBytes), 2]) bus.signal(Ticked, { n });

    await eventually(() => expect(heard.map(String)).toEqual(['1,2', '1,2']));
  });

  test('passes its check until it is closed', async () => {
    await bus.check();
    await bus.close();

    await expect(bus.check()).rejects.toMatchObject(failure('unavailable'));
  });

  test('closing waits for a handler, which can still ask and publish', async () => {
    const [started, finish] = [Promise.withResolvers(), Promise.withResolvers()];
    await bus.respond('b', Echo, echo);
    await bus.consume('a', Happened, async () => {
      started.resolve();
      await finish.promise;
      await bus.publish(AlsoHappened, { id: (await bus.request(Echo, { text: 'done' })).text }, '1');
    });
    await publishAll(bus, 'x');
    await started.promise;
    setTimeout(finish.resolve, 50);
    await bus.close();
    await expect(publishAll(bus, 'y')).rejects.toMatchObject(failure('unavailable', 'closed'));

    bus = await open(options);
    const results = await collect(bus, 'c', AlsoHappened);
    await eventually(() => expect(results).toEqual(['done']));
  });

  test('one trace follows an event and the request that it causes', async () => {
    const collector = await startOtlpReceiver();
    const environment = process.env;
    process.env = { ...collector.env };
    const telemetry = await startTelemetry('test');
    process.env = environment;

    const done = Promise.withResolvers();
    await bus.respond('memory', Echo, () => Promise.reject(new PrecedentError('not-found', 'Private text.')));
    await bus.consume('reasoning', Happened, () => bus.request(Echo, { text: '' }).catch(done.resolve));
    await inSpan('review', {}, () => publishAll(bus, 'x'));
    await done.promise;
    await bus.close();
    await telemetry.stop();
    await collector.close();

    const { spans } = collector;
    const lineage = (span) =>
      span ? [...lineage(spans.find((s) => s.spanId === span.parentSpanId)), span] : [];
    const hops = lineage(spans.find(({ name }) => name.startsWith('respond')));
    expect(
      hops.map(({ name, attributes, failed }) => [name, attributes['precedent.service'], failed]),
    ).toEqual([
      ['review', 'test', false],
      [`publish ${Happened.name}`, undefined, false],
      [`consume ${Happened.name}`, 'reasoning', false],
      [`request ${Echo.name}`, undefined, true],
      [`respond ${Echo.name}`, 'memory', true],
    ]);
    expect(new Set(spans.map(({ traceId }) => traceId)).size).toBe(1);
    expect(JSON.stringify(spans)).not.toContain('Private text');
  });
}
