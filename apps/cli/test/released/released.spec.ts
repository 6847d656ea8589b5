// What a release stored, and what programs were written against, must keep working. The files beside this one
// stand for each release: never edit or remake them. `RELEASE=0.2 jest released` writes the next `.json.gz`.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { gunzipSync, gzipSync } from 'node:zlib';
import { jest } from '@jest/globals';
import { Settings } from '@precedent/config';
import { webConsole } from '@precedent/console';
import { GetReviewDiff, ImportMemories } from '@precedent/contracts';
import { ingest } from '@precedent/ingest';
import { notifier } from '@precedent/notifier';
import { DATA_FORMAT, openSqliteRecords } from '@precedent/records';
import { startServer } from '@precedent/service';
import { tempDir } from '@precedent/testing';
import { Command } from 'commander';
import { parse } from 'yaml';
import { z } from 'zod';
import { LOCAL_SERVICES } from '../../src/local-services.js';
import { Workbench } from '../workbench.js';
import { formatOf, promisesOf } from './promises.js';
import { accepted, breaks } from './shapes.js';

const bench = new Workbench();
const here = (name) => fileURLToPath(new URL(name, import.meta.url));
const unzipped = (name) => String(gunzipSync(readFileSync(here(name))));
const PERMISSIONS = here('../../../../deploy/helm/precedent/files/nats-permissions.yaml');
const withoutUndefined = (value) => JSON.parse(JSON.stringify(value));
afterEach(() => jest.restoreAllMocks());

/** Every service on the bench's folder, and the kinds of record that are opened from now on. */
async function serve() {
  const records = openSqliteRecords(tempDir());
  const opened = jest.spyOn(Object.getPrototypeOf(records), 'collection');
  await records.close();
  const services = [...LOCAL_SERVICES, ingest, notifier, webConsole()];
  const server = await startServer(services, new Settings(bench.env), { port: 0 });
  const kinds = () => new Map(opened.mock.calls.map(([kind]) => [kind.name, kind]));
  return { ...server, kinds, [Symbol.asyncDispose]: server.close };
}

test('records, events, routes, commands and settings have only been added to', async () => {
  await using server = await serve();
  const parsed = jest.spyOn(Command.prototype, 'parseAsync');
  // Spend and leases are opened only when they are needed.
  bench.env.PRECEDENT_DAILY_CAP = '10usd';
  await bench.review('--depth', 'fast');
  const kinds = server.kinds();
  const written = Object.values(parse(readFileSync(PERMISSIONS, 'utf8'))).flatMap(
    ({ records }) => records ?? [],
  );
  expect([...written, 'leases'].filter((name) => !kinds.has(name))).toEqual(['index-owner']);

  const today = promisesOf([...kinds.values()], parsed.mock.contexts[0]);
  if (process.env.RELEASE) {
    const text = JSON.stringify({ dataFormat: DATA_FORMAT, shape: today }, null, 1);
    writeFileSync(here(`${process.env.RELEASE}.json.gz`), gzipSync(text), { flag: 'wx' });
  }
  const releases = readdirSync(here('.')).filter((name) => name.endsWith('.json.gz'));
  expect(releases).toContain('0.1.json.gz');
  for (const release of releases) {
    const { dataFormat, shape } = JSON.parse(unzipped(release));
    // A kind may take any new shape, given a migration and a data format that older versions refuse.
    const isMigrated = (path) => {
      // An export's rows are memory records, and name their format too.
      const asRecord = path.replace(/^GET \/memory\/export answer \.rows\[\]<(\d+)>/, 'record memory $1');
      const [, name, format] = /^record (\S+) (\d+)/.exec(asRecord) ?? [];
      return kinds.has(name) && formatOf(kinds.get(name)) > Number(format) && DATA_FORMAT > dataFormat;
    };
    // 0.1 also recorded requests and signals, which are no promise: only an event is stored.
    const isInternal = (path) => /^precedent\.(request|signal)\./.test(path);
    // A queued event with a field that is no longer read is still handled.
    const isUnreadField = (found) => /^precedent\.event\.\S+ \..* is gone$/.test(found);
    const excuses = [isMigrated, isInternal, isUnreadField];
    expect(breaks(shape, today).filter((found) => !excuses.some((holds) => holds(found)))).toEqual([]);
  }
});

test("the demo's team, as 0.1 backed it up, is read whole and carries on", async () => {
  const scope = 'sample/orders';
  const [{ createdAt }, ...lines] = unzipped('0.1.backup')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const stored = lines.filter(({ kind }) => kind && kind !== 'memory-ledger');
  expect(await bench.json('restore', here('0.1.backup'))).toMatchObject({ records: 88 });
  await using server = await serve();
  const { records, bus } = server.ports;

  // A schema drops what it does not know without a word, so a record that parses may still have lost a field.
  for (const { kind: name, key, format, json } of stored) {
    const kind = server.kinds().get(name);
    const value = await records.collection(kind).get(key);
    expect({ name, value }).toMatchObject({
      value: withoutUndefined(
        (kind.migrations ?? []).slice(format - 1).reduce((old, next) => next(old), JSON.parse(json)),
      ),
    });
    if (name === 'reviews')
      expect((await bus.request(GetReviewDiff, { reviewId: key[0] })).files).not.toEqual([]);
  }

  // These find a record by a key that is worked out again, from a token, a wording, an id or a name.
  const clock = jest.spyOn(Date, 'now').mockReturnValue(Date.parse(createdAt));
  const get = async (path) =>
    (
      await fetch(`${server.http.url}/api/${path}`, { headers: { authorization: 'Bearer pct_sample' } })
    ).json();
  expect((await get('reviews')).reviews).toHaveLength(4);
  clock.mockRestore();
  const memories = () => bench.json('memory', 'list', '--scope', scope);
  const before = (await memories()).map(({ id }) => id);
  expect(before).toHaveLength(25);
  await bench.json('memory', 'add', 'Refunds go back to the card that paid.', '--scope', scope);
  const learn = (...rows) => bus.request(ImportMemories, { scope, rows, automatic: true });
  await learn(
    { id: 'rule-1', text: 'Coupons never stack.' },
    { id: 'rule-2', text: 'Orders ship on Sundays.' },
  );
  expect((await memories()).map(({ id }) => id).sort()).toEqual(before.sort());
  await learn({ text: 'Parcels are weighed, says @on-call-engineer, who was forgotten.' });

  const recalled = async (question) =>
    (await bench.run(['memory', 'recall', question, '--scope', scope])).stdout;
  expect(await recalled('may coupons stack')).toContain('Coupons never stack.');
  expect(await recalled('are parcels weighed')).toMatch(/weighed, says (?!@on-call-engineer)/);
});

describe('a change of schema', () => {
  const kind = z.enum(['a', 'b']);
  const released = z.object({
    kind,
    note: z.string().max(9).optional(),
    lines: z.array(z.object({ n: z.int() })),
  });
  const changed = (fields) => breaks(accepted('it', released), accepted('it', released.extend(fields)));

  test.each([
    [{ added: z.object({ inner: z.string().min(1) }).optional() }, []],
    [{ added: z.string().default('') }, []],
    [{ kind: z.enum(['a', 'b', 'c']).optional(), note: z.string().max(10).nullish() }, []],
    [{ added: z.string() }, ['it .added gained !required']],
    [{ note: z.string().min(1) }, ['it .note gained !required', 'it .note gained !minLength 1']],
    [{ note: z.string().max(5).optional() }, ['it .note gained !maxLength 5']],
    [{ note: z.int().optional() }, ['it .note lost +string']],
    [{ kind: z.enum(['a']) }, ['it .kind lost +=b']],
    [
      { lines: z.array(z.object({ line: z.int() })) },
      ['it .lines[].n is gone', 'it .lines[].line gained !required'],
    ],
  ])('is told from one that breaks old data: %#', (fields, expected) =>
    expect(changed(fields)).toEqual(expected),
  );
});
