import { chmodSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { runScript, tempDir } from '@precedent/testing';
import { eraseDeleted, openDatabase, transaction, tryLock } from './index.js';

const NOTES = 'CREATE TABLE notes (text TEXT NOT NULL)';
const newPath = () => join(tempDir(), 'data', 'test.db');
const textsIn = (db) =>
  db
    .prepare('SELECT text FROM notes')
    .all()
    .map(({ text }) => text);
const add = (db, text) => db.prepare('INSERT INTO notes (text) VALUES (?)').run(text);
const failure = (code, text) => expect.objectContaining({ code, message: expect.stringContaining(text) });

describe('openDatabase', () => {
  test('creates a folder and files that only their owner can read', () => {
    const path = newPath();
    const db = openDatabase(path, { migrations: [NOTES] });
    const modes = [dirname(path), path, `${path}-wal`].map((file) => statSync(file).mode & 0o777);
    db.close();

    expect(modes).toEqual([0o700, 0o600, 0o600]);
  });

  test('runs only the migrations that a file has not had', () => {
    const path = newPath();
    const first = [NOTES, "INSERT INTO notes VALUES ('one')"];
    openDatabase(path, { migrations: first }).close();

    const db = openDatabase(path, { migrations: [...first, "INSERT INTO notes VALUES ('two')"] });
    expect(textsIn(db)).toEqual(['one', 'two']);
  });

  test('leaves a file as it was when a migration fails', () => {
    const path = newPath();
    openDatabase(path, { migrations: [NOTES] }).close();
    const broken = [NOTES, "INSERT INTO notes VALUES ('half')", 'NONSENSE'];

    expect(() => openDatabase(path, { migrations: broken })).toThrow('syntax error');
    expect(textsIn(openDatabase(path, { migrations: [NOTES] }))).toEqual([]);
  });

  test('refuses a file from a newer version', () => {
    const path = newPath();
    openDatabase(path, { migrations: [NOTES, 'ALTER TABLE notes ADD author TEXT'] }).close();

    expect(() => openDatabase(path, { migrations: [NOTES] })).toThrow(
      failure('conflict', 'Upgrade Precedent'),
    );
  });

  test('names a damaged file, and does not touch it', () => {
    const path = join(tempDir(), 'test.db');
    const content = 'not a database\n'.repeat(100);
    writeFileSync(path, content);

    expect(() => openDatabase(path, { migrations: [NOTES] })).toThrow(
      failure('internal', `${path} is damaged`),
    );
    expect(readFileSync(path, 'utf8')).toBe(content);
  });

  test.each([
    ['its folder is a file', (path) => writeFileSync(dirname(path), '')],
    ['it is a folder', (path) => mkdirSync(path, { recursive: true })],
  ])('says what to set when %s', (_, obstruct) => {
    const path = newPath();
    obstruct(path);

    expect(() => openDatabase(path, { migrations: [] })).toThrow(failure('invalid-input', 'PRECEDENT_HOME'));
  });

  test('says what to set when the folder is read-only', async () => {
    const home = tempDir();
    chmodSync(home, 0o555);
    const script = runScript(`
      import { openDatabase } from '@precedent/sqlite';
      // Permissions do not bind root.
      if (process.getuid() === 0) process.setuid(65534);
      try {
        openDatabase(${JSON.stringify(join(home, 'test.db'))}, { migrations: [] });
      } catch (error) {
        console.log(error.code, error.message);
      }`);
    await script.exited;

    expect(script.stdout).toMatch(/^invalid-input Cannot write to .*test\.db\. Set PRECEDENT_HOME/);
  });

  test('migrates once, and prints nothing, when several processes open new files together', async () => {
    const dir = tempDir();
    const migrations = [NOTES, "INSERT INTO notes VALUES ('once')"];
    const scripts = [1, 2, 3].map(() =>
      runScript(`
        import { text } from 'node:stream/consumers';
        import { openDatabase } from '@precedent/sqlite';
        console.log('set');
        await text(process.stdin);
        for (let n = 0; n < 20; n++) {
          openDatabase(${JSON.stringify(dir)} + '/' + n + '.db', ${JSON.stringify({ migrations })}).close();
        }`),
    );
    await Promise.all(scripts.map((script) => script.printed('set')));
    for (const script of scripts) script.endInput();

    for (const script of scripts) expect([await script.exited, script.stderr]).toEqual([0, '']);
    for (let n = 0; n < 20; n++) {
      expect(textsIn(openDatabase(join(dir, `${n}.db`), { migrations }))).toEqual(['once']);
    }
  });
});

test('eraseDeleted leaves no trace of a deleted row in any file', () => {
  const path = newPath();
  const db = openDatabase(path, { migrations: [NOTES] });
  const onDisk = () =>
    readdirSync(dirname(path))
      .map((file) => readFileSync(join(dirname(path), file), 'latin1'))
      .join();
  add(db, 'to be forgotten');
  db.exec('DELETE FROM notes');
  expect(onDisk()).toContain('to be forgotten');

  eraseDeleted(db);
  expect(onDisk()).not.toContain('to be forgotten');
});

describe('transaction', () => {
  const failAfterAdding = (db, text) => () =>
    transaction(db, () => {
      add(db, text);
      throw new Error('changed its mind');
    });

  test('keeps nothing when the work throws', () => {
    const db = openDatabase(':memory:', { migrations: [NOTES] });

    expect(failAfterAdding(db, 'lost')).toThrow('changed its mind');
    expect(textsIn(db)).toEqual([]);
  });

  test('undoes an inner transaction alone', () => {
    const db = openDatabase(':memory:', { migrations: [NOTES] });
    transaction(db, () => {
      add(db, 'outer');
      expect(failAfterAdding(db, 'lost')).toThrow('changed its mind');
      transaction(db, () => add(db, 'inner'));
    });

    expect(textsIn(db)).toEqual(['outer', 'inner']);
  });

  test('explains a full disk, and keeps what was there', () => {
    const db = openDatabase(newPath(), { migrations: [NOTES, "INSERT INTO notes VALUES ('kept')"] });
    db.exec('PRAGMA max_page_count = 4');

    expect(() => transaction(db, () => add(db, 'x'.repeat(100_000)))).toThrow(failure('unavailable', 'full'));
    expect(textsIn(db)).toEqual(['kept']);
  });
});

test('a lock has one holder, and a crash releases it', async () => {
  const path = newPath();
  const holder = runScript(`
    import { tryLock } from '@precedent/sqlite';
    globalThis.lock = tryLock(${JSON.stringify(path)});
    console.log('held');
    process.stdin.resume();`);
  await holder.printed('held');
  expect(tryLock(path)).toBeUndefined();

  await holder.kill('SIGKILL');
  const lock = tryLock(path);
  expect(lock).toBeDefined();
  expect(tryLock(path)).toBeUndefined();
  lock.release();
  expect(tryLock(path)).toBeDefined();
});
