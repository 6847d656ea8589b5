import { eventually } from '@precedent/testing';
import { brokenService, collect, failure, Happened, lettersOf, publishAll } from './subjects.js';

/** `bus()` makes three attempts at an event. */
export function deadLetterContract(bus) {
  /** What a service that starts now is given, of all that was published. */
  async function stillKept() {
    await publishAll(bus(), 'last');
    const seen = await collect(bus(), 'newcomer');
    await eventually(() => expect(seen).toContain('last'));
    return seen.filter((id) => id !== 'last');
  }

  test('is replayed to the service that gave up, and to no other', async () => {
    const [service, other] = [await brokenService(bus(), 'a'), await collect(bus(), 'b')];
    await publishAll(bus(), 'x', 'y');
    const letters = await lettersOf(bus(), 2);
    service.broken = false;
    await bus().replayDeadLetter(letters.find(({ payload }) => payload.includes('x')).id);

    await eventually(() => expect(service.handled).toEqual(['x']));
    expect(await bus().deadLetters()).toMatchObject([{ payload: '{"id":"y"}' }]);
    expect(await stillKept()).toEqual(['x', 'y']);
    await eventually(() => expect(other).toEqual(['x', 'y', 'last']));
  });

  test('gets fresh attempts, and a new letter if they fail too', async () => {
    const service = await brokenService(bus(), 'a');
    await publishAll(bus(), 'x');
    const [first] = await lettersOf(bus(), 1);
    await bus().replayDeadLetter(first.id);
    const [second] = await lettersOf(bus(), 1);

    expect([service.attempts, second.attempts]).toEqual([6, 3]);
    expect(second.id).not.toBe(first.id);
  });

  test('is replayed whole when the letter shows only its start, and once when asked twice', async () => {
    const service = await brokenService(bus(), 'a');
    await bus().publish(Happened, { id: 'é'.repeat(100_000) }, '1');
    const [{ id }] = await lettersOf(bus(), 1);
    service.broken = false;
    await Promise.allSettled([bus().replayDeadLetter(id), bus().replayDeadLetter(id)]);
    await publishAll(bus(), 'z');

    await eventually(() => expect(service.handled.map(({ length }) => length)).toEqual([100_000, 1]));
  });

  test('takes its event with it when it is discarded, also after a replay', async () => {
    const [service, other] = [await brokenService(bus(), 'a'), await collect(bus(), 'b')];
    await publishAll(bus(), 'x');
    await bus().replayDeadLetter((await lettersOf(bus(), 1))[0].id);
    await bus().discardDeadLetter((await lettersOf(bus(), 1))[0].id);
    service.broken = false;
    await publishAll(bus(), 'x');

    expect(await bus().deadLetters()).toEqual([]);
    expect([await stillKept(), other[0]]).toEqual([[], 'x']);
  });

  test('leaves its event to a service that has yet to handle it', async () => {
    await (await bus().consume('b', Happened, async () => {})).close();
    await brokenService(bus(), 'a');
    await publishAll(bus(), 'x');
    await bus().discardDeadLetter((await lettersOf(bus(), 1))[0].id);

    const seen = await collect(bus(), 'b');
    await eventually(() => expect(seen).toEqual(['x']));
  });

  test("is discarded without harm to another service's letter of the same event", async () => {
    const services = { a: await brokenService(bus(), 'a'), b: await brokenService(bus(), 'b') };
    await publishAll(bus(), 'x');
    const [discarded, replayed] = await lettersOf(bus(), 2);
    services[replayed.service].broken = false;
    await bus().discardDeadLetter(discarded.id);
    await bus().replayDeadLetter(replayed.id);

    await eventually(() => expect(services[replayed.service].handled).toEqual(['x']));
    expect(services[discarded.service].attempts).toBe(3);
  });

  test.each(['replayDeadLetter', 'discardDeadLetter'])(
    'is not found by %s once it has gone',
    async (method) => {
      await brokenService(bus(), 'a');
      await publishAll(bus(), 'x');
      const [{ id }] = await lettersOf(bus(), 1);
      await bus()[method](id);

      await expect(bus()[method](id)).rejects.toMatchObject(failure('not-found', id));
      await expect(bus()[method]('* >')).rejects.toMatchObject(failure('not-found'));
    },
  );
}
