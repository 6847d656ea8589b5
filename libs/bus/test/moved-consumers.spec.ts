import { join } from 'node:path';
import { jetstreamManager } from '@nats-io/jetstream';
import { headers, nanos } from '@nats-io/transport-node';
import { DistillationRequested, PrecedentError, ReviewCompleted } from '@precedent/contracts';
import { openDatabase } from '@precedent/sqlite';
import { describeWithNats, eventually, tempDir } from '@precedent/testing';
import { connectNats, openEmbeddedBus, openNatsBus } from '../src/index.js';

const TURN = '0123456789abcdef';
const MOVES = [
  ['gateway', ReviewCompleted],
  ['memory', DistillationRequested],
];

/** Fits either subject. */
const eventNamed = (id) => ({ scope: 'team', status: 'complete', reviewId: id, runId: id });
const idOf = ({ reviewId, runId }) => reviewId ?? runId;

/** Each of `owed` is handled once, by one of the buses, as are the dead letter and a new event. */
async function carriesOn(buses, subject, owed) {
  const [bus] = buses;
  const seen = [];
  try {
    await Promise.all(
      buses.map((one) => one.consume('workflow', subject, async (event) => void seen.push(idOf(event)))),
    );
    const letters = await bus.deadLetters();
    expect(letters).toMatchObject([{ service: 'workflow', subject: subject.name }]);
    await bus.replayDeadLetter(letters[0].id);
    await bus.publish(subject, eventNamed('new'), 'new');
    await eventually(async () => {
      expect(await bus.backlog()).toMatchObject({ queues: [{ waiting: 0, started: 0 }], deadLetters: 0 });
      expect(seen.toSorted()).toEqual([...owed, 'dead', 'new'].sort());
    });
  } finally {
    await Promise.all(buses.map((one) => one.close()));
  }
}

test.each(MOVES)("workflow carries on with %s's queue in events.db", async (from, subject) => {
  const home = tempDir();
  const old = openEmbeddedBus(home, { retryDelaysMs: [] });
  const consuming = await old.consume(from, subject, async (event) => {
    if (idOf(event) === 'dead') throw new PrecedentError('not-found', 'Gone.');
  });
  for (const id of ['handled', 'dead']) await old.publish(subject, eventNamed(id), id);
  await eventually(async () => expect(await old.deadLetters()).toHaveLength(1));
  await consuming.close();
  await old.publish(subject, eventNamed('waiting'), 'waiting');
  await old.close();
  // The tables are as they were in version 3, before the move.
  const db = openDatabase(join(home, 'events.db'), { migrations: ['', '', '', ''] });
  db.exec('PRAGMA user_version = 3');
  db.close();

  await carriesOn([openEmbeddedBus(home)], subject, ['waiting']);
});

await describeWithNats('on NATS', (freshUrl) => {
  test.each(MOVES)("two replicas of workflow carry on with %s's queue", async (from, subject) => {
    const url = freshUrl();
    const link = await connectNats(url);
    const { namespace: ns } = link;
    const manager = await jetstreamManager(link.connection);
    const store = (name, value, fields = {}) => {
      const all = headers();
      for (const [field, text] of Object.entries(fields)) all.set(field, text);
      return manager.jetstream().publish(`${ns}.${name}`, JSON.stringify(value), { headers: all });
    };
    const event = subject.name.replace('precedent.', '');
    const consumer = `${from}_${subject.name.replaceAll('.', '_')}`;
    const buses = [await openNatsBus(url), await openNatsBus(url)];
    const turns = `${ns}-turns-${from}`;
    await manager.streams.add({ name: turns, subjects: [`${ns}.turn.${from}.>`], retention: 'workqueue' });
    await manager.consumers.add(`${ns}-events`, {
      durable_name: consumer,
      filter_subject: `${ns}.${event}`,
      ack_policy: 'explicit',
      ack_wait: nanos(500),
    });

    const given = ['started', 'handled', 'put-off', 'dead', 'parked', 'handled-last'];
    for (const id of [...given, 'waiting']) await store(event, eventNamed(id), { 'precedent-turn': TURN });
    await store(event, eventNamed('replayed'), { 'precedent-only-for': from });
    await store(event, eventNamed('not-ours'), { 'precedent-only-for': 'notifier' });
    const arrivals = await manager.jetstream().consumers.get(`${ns}-events`, consumer);
    for (const id of given) {
      const message = await arrivals.next();
      if (id === 'put-off') message.nak(500);
      else if (id !== 'started') await message.ackAck();
    }
    const parked = { 'precedent-turn': TURN, 'precedent-origin': '5', 'precedent-attempts-spent': '0' };
    await store(`turn.${from}.${consumer}.${TURN}`, eventNamed('parked'), parked);
    const letter = {
      ...{ id: '00112233aabbccdd', service: from, subject: subject.name, attempts: 6 },
      ...{ code: 'internal', message: 'Down.', at: '2026-12-25T12:00:00.000Z' },
      payload: JSON.stringify(eventNamed('dead')),
    };
    await store('dead-letter.v1', letter, { 'precedent-copies': '4' });

    await carriesOn(buses, subject, ['started', 'put-off', 'parked', 'waiting', 'replayed']);
    await expect(manager.consumers.info(`${ns}-events`, consumer)).rejects.toThrow('not found');
    expect((await manager.streams.info(turns)).state.messages).toBe(0);
    await link.close();
  });
});
