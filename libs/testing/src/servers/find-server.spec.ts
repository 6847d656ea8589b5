import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { tempDir } from '../temp-dir.js';
import { findProgram, findServer, recordSkip } from './find-server.js';

const PATH = dirname(process.execPath);

const kindThatRuns = (source) => ({
  name: 'Greeter',
  urlVariable: 'GREETER_URL',
  program: { command: basename(process.execPath), args: (port) => ['--eval', source, String(port)] },
  url: (host, port) => `http://${host}:${port}`,
});
const greeter = kindThatRuns(
  "http.createServer((_, reply) => reply.end('hello')).listen(process.argv[1], '127.0.0.1')",
);
const greetingAt = async (url) => (await fetch(url, { headers: { connection: 'close' } })).text();

test('the URL setting comes before the program', async () => {
  const source = await findServer(greeter, { PATH, GREETER_URL: 'http://greeter.example.com' });

  expect((await source.start()).url).toBe('http://greeter.example.com');
});

test('a program on PATH is started on loopback, and can stop and resume', async () => {
  const server = await (await findServer(greeter, { PATH })).start();
  expect(await greetingAt(server.url)).toBe('hello');

  await server.stop();
  await expect(greetingAt(server.url)).rejects.toThrow('fetch failed');
  await server.resume();
  expect(await greetingAt(server.url)).toBe('hello');
});

test('a program that cannot start fails with what it printed', async () => {
  const source = findProgram(kindThatRuns("console.error('bad flag')"), { PATH });

  await expect(source.start()).rejects.toThrow(/Greeter to start:\nbad flag/);
});

test('with no way to get a server, the reason says how to provide one', async () => {
  const absent = { ...greeter, program: { ...greeter.program, command: 'greeter-server' } };

  expect(await findServer(absent, { PATH })).toEqual({
    missing: 'no Greeter server (set GREETER_URL, or install greeter-server)',
  });
});

test('a program that is there but does not work counts as missing', async () => {
  const program = { ...greeter.program, command: process.execPath, name: 'its engine', works: () => false };

  expect(await findServer({ ...greeter, program }, {})).toEqual({
    missing: 'no Greeter server (set GREETER_URL, or install its engine)',
  });
});

test('each skipped suite is one line of the log', () => {
  const env = { PRECEDENT_TEST_SKIP_LOG: join(tempDir(), 'skipped') };
  recordSkip('the bus', 'no NATS server', env);
  recordSkip('the cache', 'no Redis server', env);

  expect(readFileSync(env.PRECEDENT_TEST_SKIP_LOG, 'utf8')).toBe(
    'the bus: no NATS server\nthe cache: no Redis server\n',
  );
});

test('a skip is a failure where servers are required', () => {
  expect(() => recordSkip('the bus', 'no NATS server', { PRECEDENT_TEST_REQUIRE_SERVERS: '1' })).toThrow(
    '"the bus" cannot run: no NATS server',
  );
});
