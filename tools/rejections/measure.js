// Does a rejection hide only what it answers? `npm run measure:rejections -- [PAIRS]` needs a model's key.
// For each pair it rejects the first finding with the pair's reason, and has the model review the later file.
// One line of JSON for each pair goes to stdout, and the counts to stderr.
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { draft, finds, reviewer, ScriptedModel } from '../../libs/testing/dist/model/index.js';
import { removeTempDirs, tempDir } from '../../libs/testing/dist/temp-dir.js';
import { TestRepo } from '../../libs/testing/dist/test-repo.js';

const COMMAND = fileURLToPath(new URL('../../apps/cli/dist/bundle/main.js', import.meta.url));
const AT_ONCE = 3;
/** A model may anchor one fault on the line that opens its block, or on the one that suffers from it. */
const NEARBY_LINES = 3;

async function precedent(repo, env, ...args) {
  const options = { cwd: repo.dir, env: { ...process.env, ...env } };
  const { stdout } = await promisify(execFile)(
    process.execPath,
    [COMMAND, ...args, '--format', 'json'],
    options,
  );
  return JSON.parse(stdout);
}

/** The first finding is given by the pair, so a script raises it. */
async function reject(repo, home, { rejected: { code, ...finding }, reason }) {
  repo.write({ [finding.path]: code });
  const quote = code.split('\n')[finding.line - 1];
  const model = await ScriptedModel.start(reviewer(finds(draft({ ...finding, quote }))));
  try {
    const env = { ...home, ...model.env() };
    const { findings } = await precedent(repo, env, 'review', '--depth', 'fast');
    const { id } = findings.find(({ source }) => source === 'model');
    await precedent(repo, env, 'feedback', id, 'reject', '--reason', reason);
  } finally {
    await model.close();
  }
  repo.commit({});
}

async function measure(pair) {
  const [repo, home] = [new TestRepo({ 'README.md': '' }), { PRECEDENT_HOME: tempDir() }];
  await reject(repo, home, pair);
  const { path, code, line, title } = pair.later;
  const { findings, withheld } = await precedent(
    repo.write({ [path]: code }),
    home,
    'review',
    '--depth',
    'fast',
  );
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

const file = process.argv[2] ?? new URL('pairs.jsonl', import.meta.url);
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
