import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PassThrough, Writable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { gunzipSync, gzipSync } from 'node:zlib';
import { connectNats, openEmbeddedBus, openNatsBus } from '@precedent/bus';
import { GetReview, GetReviewDiff, SUBJECTS } from '@precedent/contracts';
import { DATA_FORMAT, openJetStreamRecords, openSqliteRecords } from '@precedent/records';
import { openDatabase } from '@precedent/sqlite';
import {
  describeWithGuardedNats,
  describeWithNats,
  describeWithQdrant,
  draft,
  finds,
  reviewer,
  tempDir,
} from '@precedent/testing';
import { z } from 'zod';
import { Context } from '../../src/context.js';
import { run } from '../../src/program.js';
import { ON_THE_BUG, Workbench } from '../workbench.js';
import { fill, raw, recordsIn, withWhole } from './stores.js';

const bench = new Workbench();
const RENEWED = ['memory-ledger', 'cache-epochs'];
const LARGE = raw('reviews', ['large'], randomBytes(1_500_000).toString('base64'));
const KEPT = [raw('from-the-future', ['a.b *', '', '\u2028\n"😀'], { text: '\u2028 \ud800' }, 7), LARGE];
let dir, file;
beforeEach(() => (file = join((dir = tempDir()), 'team.backup')));

const moveTo = (env = {}) =>
  Object.assign(bench.env, { PRECEDENT_HOME: tempDir(), NATS_URL: undefined, ...env });
const refusal = async (...args) => {
  const { status, stdout, stderr } = await bench.run(args);
  expect(stdout).toBe('');
  return `${status} ${stderr}`;
};
async function recalled(question) {
  const { stdout } = await bench.run(['memory', 'recall', question, '--scope', 'team']);
  return stdout;
}

async function restoresOverLaterWork() {
  const add = (text) => bench.json('memory', 'add', text, '--scope', 'team');
  await add('Money is counted in cents.');
  const { id } = (await bench.json('memory', 'list', '--scope', 'team'))[0];
  await bench.json('backup', file);
  await bench.json('memory', 'forget', id, '--scope', 'team');
  await add('Money is counted in doubloons.');

  expect(await refusal('restore', file)).toMatch(/^2 .*already holds records .*--replace/);
  const { status, stderr } = await bench.run(['restore', file, '--replace']);
  expect([status, stderr]).toEqual([
    0,
    `note: Memory ${id} of team was forgotten after this backup. Forget it again.\n`,
  ]);
  const found = await recalled('how is money counted');
  expect([found.includes('cents'), found.includes('doubloons')]).toEqual([true, false]);

  moveTo();
  await bench.json('restore', file);
  expect(await recalled('how is money counted')).toContain('cents');
}

test('recall follows a restore, which says what forgetting it undoes', restoresOverLaterWork);

await describeWithQdrant('a restore', (qdrant) => {
  test('is followed by recall, and a copy gets a collection of its own', async () => {
    const original = { ...Object.assign(bench.env, { QDRANT_URL: qdrant().url }) };
    await restoresOverLaterWork();
    const ownerIn = async (env) => (await recordsIn(env)).find(({ kind }) => kind === 'index-owner').json;
    expect(await ownerIn(bench.env)).not.toBe(await ownerIn(original));
  });
});

// Never make these files again: they stand for the backups that people already have. Add one for each new format.
test.each([1, 2])(
  'a backup of format %i still opens, with its rule, its review and its rejection in force',
  async (format) => {
    await bench.json('restore', fileURLToPath(new URL(`format-${format}.backup`, import.meta.url)));
    expect(await recalled('how is money counted')).toContain('cents');
    const { key } = (await recordsIn(bench.env)).find(({ kind }) => kind === 'reviews');
    const [old, diff] = await new Context({ env: bench.env }).withServices('test', (bus) =>
      Promise.all([GetReview, GetReviewDiff].map((subject) => bus.request(subject, { reviewId: key[0] }))),
    );
    expect(diff.files).toMatchObject([{ path: 'src/cart.ts' }]);

    bench.model.script = reviewer(finds(draft(ON_THE_BUG)));
    expect(await bench.review('--scope', 'team', '--depth', 'fast')).toMatchObject({
      findings: [],
      withheld: [
        { findingId: old.findings[0].id, reason: expect.stringContaining('The last item is a footer.') },
      ],
    });
  },
);

test('a file that is not a whole backup of ours is refused, and nothing is written', async () => {
  await fill(bench.env, [raw('memory', ['a'], 'one'), raw('memory', ['b'], 'two')]);
  await bench.json('backup', file);
  const good = readFileSync(file);
  const text = gunzipSync(good).toString();
  const lines = text.split(/(?<=\n)/);
  const flipped = Buffer.from(good);
  flipped[good.length - 20] ^= 1;
  const [foreign, damaged] = [/^2 .*is not a Precedent backup/, /^2 .*cut short or altered/];
  const newer = /^1 .*newer Precedent \(format 99; this one reads up to \d+\)\. Upgrade/;
  bench.env.PRECEDENT_HOME = join(dir, 'home');

  for (const [bytes, message] of [
    ['', foreign],
    [text, foreign],
    [gzipSync('{"id":1}\n'), foreign],
    [good.subarray(0, -1), damaged],
    [good.subarray(0, -40), damaged],
    [flipped, /^2 /],
    [gzipSync(lines.slice(0, -1).join('')), damaged],
    [gzipSync(lines.toSpliced(1, 1).join('')), damaged],
    [gzipSync(text.replace('two', 'too')), damaged],
    [gzipSync(text + lines[1]), damaged],
    [gzipSync('{"precedent":"backup","format":99}\n'), newer],
    [gzipSync(text.replace(/"dataFormat":\d+/, '"dataFormat":99')), newer],
  ]) {
    writeFileSync(file, bytes);
    expect(await refusal('restore', file, '--replace')).toMatch(message);
  }
  expect(await refusal('restore', dir)).toMatch(/^2 .*is not a file/);
  expect(await refusal('restore', join(dir, 'none'))).toMatch(/^2 .*Cannot read/);
  expect((await bench.run(['restore', '-', '--check'], { stdin: good })).stdout).toContain(
    'whole backup: 2 records',
  );
  expect(existsSync(bench.env.PRECEDENT_HOME)).toBe(false);
});

test('a backup that fails harms no file, and newer data is left as it is', async () => {
  await fill(bench.env, KEPT);
  await bench.json('backup', file);
  const before = readFileSync(file);
  expect(statSync(file).mode & 0o777).toBe(0o600);

  const path = join(bench.env.PRECEDENT_HOME, 'records.db');
  const alter = (sql) => {
    const db = openDatabase(path, { migrations: Array(DATA_FORMAT).fill('') });
    db.exec(sql);
    db.close();
  };
  expect(await refusal('backup', path)).toMatch(/^2 .*exists and is not a Precedent backup/);
  expect(await refusal('backup', join(dir, 'no/such'))).toMatch(/^2 .*Cannot write in/);
  expect(await refusal('backup', join(dir, 'nightly/'))).toMatch(/^2 .*is a folder/);
  alter(`INSERT INTO records (kind, key, format, json) VALUES ('the-last', 'unreadable', 1, '1')`);
  expect(await refusal('backup', file)).toMatch(/^1 /);

  alter('PRAGMA user_version = 99');
  const newer = readFileSync(path);
  for (const args of [
    ['backup', file],
    ['restore', file, '--replace'],
    ['prune', '--days', '30'],
    ['review'],
  ])
    expect(await refusal(...args)).toMatch(/^1 .*records\.db was written by a newer Precedent/);
  expect(readFileSync(path).equals(newer)).toBe(true);

  // Merely looking at a store leaves a record in it.
  moveTo();
  await bench.json('log');
  expect(await refusal('backup', file)).toMatch(/^2 .*holds nothing to back up/);
  await bench.json('restore', file);
  bench.env.PRECEDENT_URL = 'http://127.0.0.1:1';
  expect(await refusal('backup', file)).toMatch(/^2 .*Unset PRECEDENT_URL/);
  expect([readdirSync(dir), readFileSync(file).equals(before)]).toEqual([['team.backup'], true]);
});

test('a restore mends a damaged data folder when told to, and keeps the damaged file', async () => {
  const { PRECEDENT_HOME: home } = moveTo({ PRECEDENT_HOME: join(dir, 'our data') });
  await fill(bench.env, KEPT);
  await bench.json('backup', file);
  const path = join(home, 'records.db');

  // The header, and then a page that no ordinary start would read.
  for (const at of [0, 100 * 4096]) {
    const damaged = readFileSync(path).fill(0xff, at, at + 4096);
    writeFileSync(path, damaged);
    expect(await refusal('backup', file)).toMatch(/^1 .*is damaged/);
    expect(await refusal('restore', file)).toMatch(/^2 .*are damaged\. Pass --replace/);
    const { status, stderr } = await bench.run(['restore', file, '--replace']);

    expect([status, await recordsIn(bench.env, RENEWED)]).toEqual([0, KEPT]);
    expect(readFileSync(/are now (.*\.damaged-\d+)\./.exec(stderr)[1]).equals(damaged)).toBe(true);
  }
});

test('a full disk is named, and is no success', async () => {
  await fill(bench.env, KEPT);
  const full = Object.assign(new Error('ENOSPC: no space left on device'), { syscall: 'write' });
  const [stdout, stderr] = [new Writable({ write: (_, __, done) => done(full) }), new PassThrough()];

  expect(await run(['backup', '-'], new Context({ env: bench.env, stdout, stderr }))).toBe(1);
  expect(String(stderr.read())).toMatch(/Cannot write the backup \(ENOSPC.*try again/);
});

test('beside a server, a backup is of one moment and holds up no writer, and a restore is refused', async () => {
  await fill(bench.env, KEPT);
  const [bus, records] = [
    openEmbeddedBus(bench.env.PRECEDENT_HOME),
    openSqliteRecords(bench.env.PRECEDENT_HOME),
  ];
  await bench.json('backup', file);
  expect(await refusal('restore', file, '--replace')).toMatch(/^1 .*is serving/);

  const dumped = [];
  await withWhole(bench.env, async (store) => {
    for await (const record of store.dump([])) {
      dumped.push(record);
      await records.collection({ name: 'reviews', schema: z.string() }).delete(LARGE.key);
      // A delete empties the log only when nobody is reading the file.
      expect(statSync(join(bench.env.PRECEDENT_HOME, 'records.db-wal')).size).toBe(0);
    }
  });
  expect(dumped).toEqual(KEPT);
  await Promise.all([bus.close(), records.close()]);
});

async function* interrupted() {
  for (let n = 0; n < 40; n++) yield raw('half', [String(n)], n);
  throw new Error('Interrupted');
}

test('an interrupted restore leaves a data folder as it was', async () => {
  await fill(bench.env, KEPT);
  await expect(fill(bench.env, interrupted())).rejects.toThrow('Interrupted');
  expect(await recordsIn(bench.env)).toEqual(KEPT);
});

await describeWithGuardedNats('as the admin', (nats) => {
  test('a team moves to a cluster and back, without its leases and sessions', async () => {
    const passing = [raw('leases', ['sweep'], { until: 9e12 }), raw('console-session', ['s'], {})];
    await fill(bench.env, [...KEPT, ...passing]);
    expect(await bench.json('backup', file)).toMatchObject({ records: 2, kinds: { reviews: 1 } });

    moveTo({ NATS_URL: nats().urlOf('admin') });
    for (const service of ['ingest', 'gateway', 'memory', 'graph', 'reasoning']) {
      const bus = await openNatsBus(nats().urlOf(service));
      let handled = 0;
      for (const subject of SUBJECTS.filter(({ name }) => name.startsWith(`precedent.request.${service}.`)))
        await bus.respond(service, subject, async () => handled++);
      expect([await refusal('restore', file), handled]).toEqual([
        expect.stringContaining(`(${service}). Stop every service`),
        0,
      ]);
      await bus.close();
    }

    const openAsService = async () => openJetStreamRecords(await connectNats(nats().urlOf('reasoning')));
    await expect(fill(bench.env, interrupted())).rejects.toThrow('Interrupted');
    await expect(openAsService()).rejects.toThrow('has not finished');
    expect(await refusal('backup', file)).toMatch(/^1 .*has not finished/);

    expect((await bench.run(['restore', '-'], { stdin: readFileSync(file) })).status).toBe(0);
    const records = await openAsService();
    const reviews = records.collection({ name: 'reviews', schema: z.string() });
    expect(await reviews.get(LARGE.key)).toBe(JSON.parse(LARGE.json));
    await reviews.put(['deleted'], 'x');
    await reviews.delete(['deleted']);
    await records.close();
    expect(await refusal('restore', file)).toMatch(/^2 .*NATS already holds/);
    await bench.json('backup', file);

    moveTo();
    await bench.json('restore', file);
    expect(await recordsIn(bench.env, RENEWED)).toEqual(KEPT);
  });
});

await describeWithNats('in NATS', (freshUrl) => {
  test('data of a newer format is refused by services and commands', async () => {
    await fill(bench.env, KEPT.slice(0, 1));
    await bench.json('backup', file);
    const { NATS_URL } = moveTo({ NATS_URL: freshUrl() });
    const records = await openJetStreamRecords(await connectNats(NATS_URL));
    const migrations = Array(98).fill((value) => value);
    const mark = records.collection({ name: 'data-format', schema: z.unknown(), migrations });
    await mark.put(['all'], 'of another shape');

    const message = 'The data in NATS was written by a newer Precedent (format 99';
    await expect(openJetStreamRecords(await connectNats(NATS_URL))).rejects.toThrow(message);
    expect(await refusal('restore', file, '--replace')).toContain(message);
    expect(await mark.get(['all'])).toBe('of another shape');
    await records.close();
  });

  test('compacting removes old delete markers, and no record', async () => {
    const env = { NATS_URL: freshUrl() };
    await fill(env, [...KEPT, raw('reviews', ['back'], 'first')]);
    const records = await openJetStreamRecords(await connectNats(env.NATS_URL));
    const reviews = records.collection({ name: 'reviews', schema: z.string() });
    for (const key of [LARGE.key, ['back']]) await reviews.delete(key);
    await reviews.put(['back'], 'again');

    const compact = (fromNow) => withWhole(env, (store) => store.compact(new Date(Date.now() + fromNow)));
    expect([await compact(-60_000), await compact(60_000), await compact(60_000)]).toEqual([0, 2, 0]);
    await reviews.put(LARGE.key, 'small');
    expect(await recordsIn(env)).toEqual([
      KEPT[0],
      raw('reviews', ['back'], 'again'),
      raw('reviews', LARGE.key, 'small'),
    ]);
    await records.close();
  });
});
