import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { draft, finds, reviewer, startOtlpReceiver, tempDir, TestProcess } from '@precedent/testing';
import { ON_THE_BUG, Workbench } from './workbench.js';

// These run what `npm test` has built, as real processes.
const built = (path: string) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));
const bench = new Workbench();
let collector;

beforeEach(async () => {
  bench.model.script = reviewer(finds(draft({ ...ON_THE_BUG, citations: ['M1'] })));
  collector = await startOtlpReceiver();
});
afterEach(() => collector.close());

function precedent(args: string, env = {}) {
  const link = join(tempDir(), 'precedent');
  symlinkSync(built('precedent'), link);
  return new TestProcess('sh', ['-c', `cd "$1" && exec "$0" ${args}`, link, bench.repo.dir], {
    ...bench.env,
    ...env,
  });
}

function servicesIn(traceId: string) {
  const spans = collector.spans.filter((span) => span.traceId === traceId);
  return ['gateway', 'memory', 'reasoning'].filter((name) =>
    spans.some((span) => span.attributes['precedent.service'] === name),
  );
}

test('the launcher reviews the working directory, under one trace that holds no code', async () => {
  const command = precedent('review --format json', collector.env);

  expect(await command.exited).toBe(0);
  const review = JSON.parse(command.stdout);
  expect(review.findings).toHaveLength(1);
  expect(command.stderr).not.toMatch(/warning/i);
  expect(servicesIn(review.traceId)).toHaveLength(3);
  expect(new Set(collector.spans.map((span) => span.traceId)).size).toBe(1);
  expect(JSON.stringify(collector.spans)).not.toMatch(/items\.length|undercharged/);
});

test('an interrupted review leaves no copy of the work behind', async () => {
  bench.model.script = () => new Promise(() => {});
  const command = precedent('review');
  await command.until('the model call', () => bench.model.calls.length > 0);

  expect(await command.kill('SIGINT')).toBe(130);
  const kept = readdirSync(bench.env.PRECEDENT_HOME, { recursive: true });
  expect(kept.filter((path) => path.includes('objects/'))).toEqual([]);
});

test('several commands share a new data folder at once', async () => {
  const commands = [
    precedent('review'),
    precedent('memory add "One rule."'),
    precedent('memory add "Another."'),
  ];

  expect(await Promise.all(commands.map((command) => command.exited))).toEqual([0, 0, 0]);
  expect(JSON.parse((await bench.run(['memory', 'list', '--format', 'json'])).stdout)).toHaveLength(2);
});
