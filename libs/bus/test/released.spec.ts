import { join } from 'node:path';
import { jetstreamManager } from '@nats-io/jetstream';
import { headers } from '@nats-io/transport-node';
import { openDatabase } from '@precedent/sqlite';
import { describeWithNats, eventually, tempDir } from '@precedent/testing';
import { connectNats, openEmbeddedBus, openNatsBus } from '../src/index.js';
import { collect, publishAll } from './subjects.js';

// Queues as release 0.1 left them. Never edit this data: an upgrade finds it on people's disks.
const SUBJECT = 'precedent.event.test.happened.v1';
/** Of the event that was published with the id `handled`. */
const HANDLED_ID = '72fdbc6d8d2fd8246014857316cb1119';
const TURN = '0123456789abcdef';
const LETTER = {
  id: '00112233aabbccdd',
  service: 'a',
  subject: SUBJECT,
  payload: '{"id":"dead"}',
  attempts: 6,
  code: 'internal',
  message: 'Down.',
  at: '2026-12-25T12:00:00.000Z',
};

const EVENTS_DB = `
  CREATE TABLE events (
    seq INTEGER PRIMARY KEY AUTOINCREMENT, subject TEXT NOT NULL, id TEXT NOT NULL, headers TEXT NOT NULL,
    body BLOB NOT NULL, stored_at INTEGER NOT NULL, turn TEXT NOT NULL DEFAULT 'nobody') STRICT;
  CREATE TABLE consumers (
    id INTEGER PRIMARY KEY, service TEXT NOT NULL, subject TEXT NOT NULL, UNIQUE (subject, service)) STRICT;
  CREATE TABLE deliveries (
    seq INTEGER NOT NULL REFERENCES events, consumer INTEGER NOT NULL REFERENCES consumers,
    attempts INTEGER NOT NULL DEFAULT 0, due_at INTEGER DEFAULT 0, turn TEXT NOT NULL DEFAULT 'nobody',
    PRIMARY KEY (seq, consumer)) STRICT, WITHOUT ROWID;
  CREATE TABLE dead_letters (letter TEXT NOT NULL, stored_at INTEGER NOT NULL, seq INTEGER REFERENCES events) STRICT;
  CREATE INDEX events_by_id ON events (id);
  CREATE INDEX events_by_age ON events (stored_at);
  CREATE INDEX deliveries_by_turn ON deliveries (consumer, due_at, seq);
  CREATE INDEX deliveries_in_rotation ON deliveries (consumer, turn, due_at, seq);
  CREATE INDEX dead_letters_by_event ON dead_letters (seq);

  INSERT INTO consumers VALUES (1, 'a', '${SUBJECT}');
  INSERT INTO events
    SELECT key + 1, '${SUBJECT}', iif(key, value, '${HANDLED_ID}'), '{"precedent-turn":"${TURN}"}',
      CAST(json_object('id', value) AS BLOB), unixepoch() * 1000, '${TURN}'
    FROM json_each('["handled", "dead", "started", "waiting"]');
  INSERT INTO deliveries VALUES (3, 1, 1, NULL, '${TURN}'), (4, 1, 0, 0, '${TURN}');
  INSERT INTO dead_letters VALUES ('${JSON.stringify(LETTER)}', unixepoch() * 1000, 2);`;

async function carriesOn(bus) {
  try {
    await publishAll(bus, 'handled');
    expect(await bus.deadLetters()).toEqual([LETTER]);
    await bus.replayDeadLetter(LETTER.id);
    await publishAll(bus, 'new');
    const seen = await collect(bus, 'a');
    await eventually(async () => {
      expect(await bus.backlog()).toMatchObject({ queues: [{ waiting: 0, started: 0 }] });
      expect(seen.toSorted()).toEqual(['dead', 'new', 'started', 'waiting']);
    });
  } finally {
    await bus.close();
  }
}

test('an events.db of 0.1 loses no event and repeats none', async () => {
  const home = tempDir();
  openDatabase(join(home, 'events.db'), { migrations: [EVENTS_DB, '', ''] }).close();
  await carriesOn(openEmbeddedBus(home));
});

await describeWithNats('streams of 0.1', (freshUrl) => {
  test('lose no event and repeat none, and what a newer version added is left alone', async () => {
    const url = freshUrl();
    const link = await connectNats(url);
    const { namespace: ns } = link;
    const manager = await jetstreamManager(link.connection);
    const store = (subject, value, fields = {}) => {
      const all = headers();
      for (const [name, text] of Object.entries(fields)) all.set(name, text);
      return manager.jetstream().publish(`${ns}.${subject}`, JSON.stringify(value), { headers: all });
    };
    const [event, consumer] = ['event.test.happened.v1', 'a_precedent_event_test_happened_v1'];
    await manager.streams.add({ name: `${ns}-events`, subjects: [`${ns}.event.>`] });
    await manager.streams.add({ name: `${ns}-dead-letters`, subjects: [`${ns}.dead-letter.>`] });
    await manager.streams.add({
      name: `${ns}-turns-a`,
      subjects: [`${ns}.turn.a.>`],
      retention: 'workqueue',
    });
    await manager.consumers.add(`${ns}-events`, {
      durable_name: consumer,
      filter_subject: `${ns}.${event}`,
      ack_policy: 'explicit',
    });

    await store(event, { id: 'handled' }, { 'Nats-Msg-Id': HANDLED_ID });
    for (const id of ['dead', 'started', 'waiting']) await store(event, { id }, { 'precedent-turn': TURN });
    const arrivals = await manager.jetstream().consumers.get(`${ns}-events`, consumer);
    for (let taken = 0; taken < 3; taken++) await (await arrivals.next()).ackAck();
    const parked = { 'precedent-turn': TURN, 'precedent-origin': '3', 'precedent-attempts-spent': '1' };
    await store(`turn.a.${consumer}.${TURN}`, { id: 'started' }, parked);
    await store('dead-letter.v2', 'of another shape');
    await store('dead-letter.v1', { ...LETTER, code: 'of-a-newer-version' }, { 'precedent-copies': '2' });
    await store('event.test.happened.v2', 'of another shape');

    await carriesOn(await openNatsBus(url));
    expect((await manager.streams.info(`${ns}-dead-letters`)).state.messages).toBe(1);
    await link.close();
  });
});
