// Does a rejection hide only what it answers? `npm run measure:rejections -- [--judge] [PAIRS]` needs ANTHROPIC_API_KEY.
// For each pair it rejects the first finding with the pair's reason, and has the model review the later file.
// With `--judge`, a script raises the later finding as the pair words it, so that every pair tests the judge.
// One line of JSON for each pair goes to stdout, and the counts to stderr.
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { fileURLToPath } from 'node:url';
import { parseArgs, promisify } from 'node:util';
import { draft, finds, reviewer, ScriptedModel } from '../../libs/testing/dist/model/index.js';
import { listenOnLoopback } from '../../libs/testing/dist/servers/loopback.js';
import { removeTempDirs, tempDir } from '../../libs/testing/dist/temp-dir.js';
import { TestRepo } from '../../libs/testing/dist/test-repo.js';

const COMMAND = fileURLToPath(new URL('../../apps/cli/dist/bundle/main.js', import.meta.url));
const AT_ONCE = 3;
/** A model may anchor one fault on the line that opens its block, or on the one that suffers from it. */
const NEARBY_LINES = 3;
const { values, positionals } = parseArgs({
  options: { judge: { type: 'boolean' } },
  allowPositionals: true,
});

async function precedent(repo, env, ...args) {
  const options = { cwd: repo.dir, env: { ...process.env, ...env } };
  const { stdout } = await promisify(execFile)(
    process.execPath,
    [COMMAND, ...args, '--format', 'json'],
    options,
  );
  return JSON.parse(stdout);
}

/** Reviews with a script in place of the model that looks for bugs. The judge is the real one. */
async function reviewRaising(repo, home, { code, ...finding }) {
  const quote = code.split('\n')[finding.line - 1];
  const finder = await ScriptedModel.start(reviewer(finds(draft({ ...finding, quote }))));
  const router = createServer(async (request, response) => {
    const body = await text(request);
    const { ANTHROPIC_BASE_URL: url = 'https://api.anthropic.com', ANTHROPIC_API_KEY: key } = body.includes(
      'rulings',
    )
      ? process.env
      : finder.env();
    const headers = {
      'content-type': 'application/json',
      'x-api-key': key,
      'anthropic-version': request.headers['anthropic-version'],
    };
    const answer = await fetch(url + request.url, { method: 'POST', headers, body });
    await pipeline(
      answer.body,
      response.writeHead(answer.status, { 'content-type': answer.headers.get('content-type') }),
    );
  });
  try {
    return await review(repo, {
      ...home,
      ANTHROPIC_BASE_URL: `http://127.0.0.1:${await listenOnLoopback(router)}`,
    });
  } finally {
    router.close().closeAllConnections();
    await finder.close();
  }
}

function review(repo, env) {
  return precedent(repo, env, 'review', '--depth', 'fast', '--no-cache');
}

async function measure(pair) {
  const { rejected, reason, later } = pair;
  const [repo, home] = [new TestRepo({ 'README.md': '' }), { PRECEDENT_HOME: tempDir() }];
  const first = await reviewRaising(repo.write({ [rejected.path]: rejected.code }), home, rejected);
  const { id } = first.findings.find(({ source }) => source === 'model');
  await precedent(repo, home, 'feedback', id, 'reject', '--reason', reason);
  repo.commit({});

  const { path, code, line, title } = later;
  repo.write({ [path]: code });
  const { findings, withheld } = await (values.judge ? reviewRaising(repo, home, later) : review(repo, home));
  const isRaised = findings.some(
    (one) => one.line - NEARBY_LINES <= line && line <= one.endLine + NEARBY_LINES,
  );
  const titles = (some) => some.map((one) => one.title);
  const outcome = withheld.length > 0 ? 'withheld' : isRaised ? 'shown' : 'not found';
  return {
    id: pair.id,
    lang: pair.lang,
    label: pair.label,
    outcome,
    title,
    shown: titles(findings),
    withheld: titles(withheld),
  };
}

const file = positionals[0] ?? new URL('pairs.jsonl', import.meta.url);
const pairs = readFileSync(file, 'utf8').trim().split('\n').values();
const results = [];
try {
  await Promise.all(
    Array.from({ length: AT_ONCE }, async () => {
      for (const row of pairs) {
        results.push(await measure(JSON.parse(row)));
        process.stdout.write(`${JSON.stringify(results.at(-1))}\n`);
      }
    }),
  );
} finally {
  removeTempDirs();
}
for (const [name, { length }] of Map.groupBy(
  results,
  ({ label, outcome }) => `To be ${label}, and ${outcome}`,
)) {
  process.stderr.write(`${name}: ${length}\n`);
}
