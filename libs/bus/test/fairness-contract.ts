import { setTimeout as sleep } from 'node:timers/promises';
import { PullChanged } from '@precedent/contracts';
import { eventually } from '@precedent/testing';
import { EVENTS } from '../src/transport.js';
import { Asked, lettersOf } from './subjects.js';

const ask = (bus, scope, count) =>
  Promise.all(Array.from({ length: count }, (_, n) => bus.publish(Asked, { id: `${n}`, scope }, scope + n)));

/** A service whose handlers end only when they are told to. */
async function heldService(bus, subject = Asked) {
  const held = [];
  let isOpen = false;
  const service = {
    started: [],
    running: (count) => eventually(() => expect(held).toHaveLength(count)),
    async freeSlots(count) {
      for (let freed = 0; freed < count; freed++) {
        held.shift()();
        await service.running(EVENTS.concurrency);
      }
    },
    finish() {
      isOpen = true;
      for (const end of held.splice(0)) end();
    },
  };
  await bus.consume('a', subject, async (payload) => {
    service.started.push(payload);
    if (!isOpen) await new Promise((end) => held.push(end));
  });
  return service;
}

export function fairnessContract(getBus) {
  let service;
  afterEach(() => service?.finish());

  test('of one repository has every slot until another needs one, and then they take turns', async () => {
    const bus = getBus();
    service = await heldService(bus);
    await ask(bus, 'busy', 200);
    await service.running(EVENTS.concurrency);
    await ask(bus, 'quiet', 3);
    const depth = (waiting, started) => ({
      queues: [{ service: 'a', subject: Asked.name, waiting, started }],
      deadLetters: 0,
    });
    expect(await bus.backlog()).toEqual(depth(199, 4));

    await service.freeSlots(6);
    const scopes = service.started.slice(EVENTS.concurrency).map(({ scope }) => scope);
    expect(scopes).toEqual(['quiet', 'busy', 'quiet', 'busy', 'quiet', 'busy']);
    await eventually(async () => expect(await bus.backlog()).toEqual(depth(193, 4)));

    service.finish();
    await eventually(async () => expect(await bus.backlog()).toEqual(depth(0, 0)));
    expect(service.started).toHaveLength(203);
    expect(new Set(service.started.map(({ scope, id }) => scope + id)).size).toBe(203);
  });

  test("of pull requests takes turns by their repository, not by each one's number", async () => {
    const bus = getBus();
    const changed = (name, number) => {
      const pull = { host: 'github', owner: 'acme', name, number };
      return bus.publish(PullChanged, { pull, noticedAt: new Date().toISOString() }, name + number);
    };
    for (let number = 1; number <= 30; number++) await changed('busy', number);
    service = await heldService(bus, PullChanged);
    await service.running(EVENTS.concurrency);
    await changed('quiet', 1);

    await service.freeSlots(1);
    expect(service.started.at(-1).pull.name).toBe('quiet');
  });

  test('does not keep an event that is due again behind those that came later', async () => {
    const bus = getBus();
    const gate = Promise.withResolvers();
    const started = [];
    const send = async (id, count) => {
      for (let n = 0; n < count; n++) await bus.publish(Asked, { id, scope: 'busy' }, id + n);
    };
    await send('fails', 1);
    await send('early', 8);
    await bus.consume('a', Asked, async ({ id }) => {
      if (started.push(id) === 1) throw new Error('oops');
      await gate.promise;
    });
    await sleep(300);
    await send('late', 20);
    gate.resolve();

    await eventually(() => expect(started).toHaveLength(30));
    expect(started.slice(-10)).toEqual(Array(10).fill('late'));
  });

  test('leaves an event all its attempts, and a dead letter that can be replayed', async () => {
    const bus = getBus();
    const gate = Promise.withResolvers();
    let [attempts, isBroken] = [0, true];
    await ask(bus, 'busy', 20);
    await bus.consume('a', Asked, async ({ id }) => {
      await gate.promise;
      if (id === '19' && ++attempts && isBroken) throw new Error('oops');
    });
    await eventually(async () => expect((await bus.backlog()).queues[0].started).toBe(4));
    gate.resolve();

    const [letter] = await lettersOf(bus, 1);
    expect([attempts, letter.attempts, (await bus.backlog()).deadLetters]).toEqual([3, 3, 1]);
    isBroken = false;
    await bus.replayDeadLetter(letter.id);
    await eventually(() => expect(attempts).toBe(4));
  });
}
