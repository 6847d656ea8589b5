import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually, tempDir } from '@precedent/testing';
import { openQueueFile } from '../src/in-process/queue-file.js';
import { openEmbeddedBus, openPrivateBus } from '../src/index.js';
import { EVENTS } from '../src/transport.js';
import { brokenService, collect, failure, Happened, lettersOf, publishAll } from './subjects.js';

const opened = [];
const closedLater = (bus) => (opened.push(bus), bus);
afterEach(() => Promise.all(opened.splice(0).map((bus) => bus.close())));

async function servedFolder(eventId = 'x') {
  const home = tempDir();
  const owner = closedLater(openEmbeddedBus(home, { retryDelaysMs: [] }));
  const service = await brokenService(owner, 'a');
  await publishAll(owner, eventId);
  const [letter] = await lettersOf(owner, 1);
  service.broken = false;
  return { home, owner, service, letter, command: closedLater(openPrivateBus({ home })) };
}

test('the process that serves a folder notices what a command replays, and the command gets none of it', async () => {
  const { command, service, letter } = await servedFolder();
  const taken = await collect(command, 'a');
  expect(await command.deadLetters()).toEqual([letter]);
  await command.replayDeadLetter(letter.id);

  await eventually(() => expect(service.handled).toEqual(['x']));
  expect([taken, await command.deadLetters()]).toEqual([[], []]);
});

test('a command leaves alone what the server is handling', async () => {
  const { owner, command, service, letter } = await servedFolder();
  const finish = Promise.withResolvers();
  let calls = 0;
  await owner.consume('slow', Happened, () => (calls++, finish.promise));
  await eventually(() => expect(calls).toBe(1));
  await command.replayDeadLetter(letter.id);
  await eventually(() => expect(service.handled).toEqual(['x']));
  finish.resolve();

  expect(calls).toBe(1);
});

test('a replay in a folder that nobody serves waits for the next server', async () => {
  const { home, owner, command, letter } = await servedFolder();
  await owner.close();
  await command.replayDeadLetter(letter.id);

  const seen = await collect(closedLater(openEmbeddedBus(home)), 'a');
  await eventually(() => expect(seen).toEqual(['x']));
});

test('a discarded letter leaves none of its bytes in the folder', async () => {
  const { home, command, letter } = await servedFolder('words to forget');
  const filesThatHoldIt = () =>
    readdirSync(home).filter((name) => readFileSync(join(home, name)).includes('words to forget'));
  expect(filesThatHoldIt()).not.toEqual([]);
  await command.discardDeadLetter(letter.id);

  expect(filesThatHoldIt()).toEqual([]);
});

test('a command creates no queue', async () => {
  const home = tempDir();
  const command = closedLater(openPrivateBus({ home }));

  expect(await command.deadLetters()).toEqual([]);
  await expect(command.replayDeadLetter('1')).rejects.toMatchObject(failure('not-found'));
  await expect(command.discardDeadLetter('1')).rejects.toMatchObject(failure('not-found'));
  expect(readdirSync(home)).toEqual([]);
});

test('an event is kept for as long as its letter', async () => {
  const { home, owner, service, letter } = await servedFolder();
  const db = openQueueFile(join(home, 'events.db'));
  db.prepare('UPDATE events SET stored_at = stored_at - ?').run(EVENTS.retentionMs + 1000);
  db.close();
  await publishAll(owner, 'new');
  await owner.replayDeadLetter(letter.id);

  await eventually(() => expect(service.handled.sort()).toEqual(['new', 'x']));
});

test('a letter in the first format gets an id and can be replayed', async () => {
  const { home, owner, command } = await servedFolder();
  await owner.close();
  const db = openQueueFile(join(home, 'events.db'));
  db.exec(`DROP INDEX dead_letters_by_event; ALTER TABLE dead_letters DROP COLUMN seq;
           DROP INDEX deliveries_in_rotation; ALTER TABLE deliveries DROP COLUMN turn;
           ALTER TABLE events DROP COLUMN turn;
           UPDATE dead_letters SET letter = json_remove(letter, '$.id'); PRAGMA user_version = 1`);
  db.close();
  await command.replayDeadLetter((await command.deadLetters())[0].id);

  const seen = await collect(closedLater(openEmbeddedBus(home)), 'a');
  await eventually(() => expect(seen).toEqual(['x']));
});
