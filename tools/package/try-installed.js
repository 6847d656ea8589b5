// Uses an installed `precedent` for each thing that it loads from its own folder. It must run on Node 20.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

const command = process.argv[2];
const repo = resolve('repo');
const { PATH, HOME, PRECEDENT_EMBEDDING_MODEL = 'none' } = process.env;
const env = { PATH, HOME, PRECEDENT_EMBEDDING_MODEL, PRECEDENT_HOME: resolve('data') };
const run = (program, ...args) =>
  execFileSync(program, args, { cwd: repo, env, encoding: 'utf8', stdio: 'pipe' });
const json = (...args) => JSON.parse(run(command, ...args, '--format', 'json'));

/** Starts a server, waits until it prints `ready`, and stops it after `use`. */
async function whileServing(args, ready, use) {
  const server = spawn(command, args, { cwd: repo, env, timeout: 180_000 });
  const ended = once(server, 'close');
  let printed = '';
  try {
    await new Promise((isReady, failed) => {
      for (const output of [server.stdout, server.stderr])
        output.on('data', (text) => (printed += text).includes(ready) && isReady());
      ended.then(() => failed(new Error(`${args[0]} ended early:\n${printed}`)));
    });
    await use(printed);
  } finally {
    server.kill();
    await ended;
  }
}

mkdirSync(repo);
writeFileSync(join(repo, 'pay.py'), 'def pay(order):\n    return order\n');
run('git', 'init', '--quiet');
run('git', 'add', '.');
run('git', '-c', 'user.name=check', '-c', 'user.email=check@example.com', 'commit', '--message=Start');
writeFileSync(join(repo, 'pay.py'), 'def pay(order):\n    print(order)\n    return order\n');

// A check runs in a child process, with a native parser.
const check = resolve('check.yml');
writeFileSync(check, 'language: Python\nrule:\n  pattern: print($$$)\n');
json('memory', 'add', 'Log, never print.', '--check', check);
const review = json('review');
assert.equal(review.status, 'complete');
assert.deepEqual(
  review.findings.map(({ source, line }) => [source, line]),
  [['check', 2]],
);
if (PRECEDENT_EMBEDDING_MODEL !== 'none') assert.equal(json('memory', 'reindex').left, 0);

await whileServing(['serve', '--port', '0'], 'Sign in:', async (printed) => {
  const url = /^Listening on (\S+)/m.exec(printed)[1];
  assert.equal((await fetch(`${url}/readyz`)).status, 200);
  const page = await (await fetch(`${url}/sign-in`)).text();
  const script = await fetch(url + /src="(\/assets\/[^"]+)"/.exec(page)[1]);
  assert.match(script.headers.get('content-type'), /javascript/);
  assert.ok((await script.text()).length > 0);
  assert.equal(json('backup', resolve('team.backup')).kinds.reviews, 1);
});

await whileServing(['demo', '--no-open'], 'Ctrl-C', (printed) => assert.match(printed, /express-checkout/));
