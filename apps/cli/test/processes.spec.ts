import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Settings } from '@precedent/config';
import {
  AddMemory,
  GetReview,
  OpenGitChange,
  RecordVerdict,
  ReviewCompleted,
  ReviewRequested,
} from '@precedent/contracts';
import { closePorts, openPorts } from '@precedent/service';
import {
  describeWithNats,
  draft,
  eventually,
  finds,
  reviewer,
  startOtlpReceiver,
  tempDir,
  TestProcess,
} from '@precedent/testing';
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

await describeWithNats('three services on NATS', (freshUrl) => {
  test('review a change, cite a rule and honour a verdict, in one trace', async () => {
    const NATS_URL = freshUrl();
    const services = ['gateway', 'memory', 'reasoning'].map((name) => {
      const env = { ...bench.env, ...collector.env, NATS_URL, PRECEDENT_HOME: tempDir() };
      return new TestProcess(process.execPath, [built(`apps/${name}/dist/main.js`)], env);
    });
    for (const service of services) await service.printed('Ready');
    const ports = await openPorts(new Settings({ NATS_URL }));
    const { bus } = ports;

    try {
      const done = new Set();
      await bus.consume('test', ReviewCompleted, async ({ reviewId }) => void done.add(reviewId));
      const change = await bus.request(OpenGitChange, { dir: bench.repo.dir });
      const review = async (reviewId) => {
        await bus.publish(ReviewRequested, { reviewId, scope: 'team', change }, reviewId);
        await eventually(() => expect(done).toContain(reviewId));
        return bus.request(GetReview, { reviewId });
      };
      const { memory } = await bus.request(AddMemory, {
        scope: 'team',
        text: 'A cart total must sum all items.',
      });

      const first = await review('first');
      expect(first.findings).toMatchObject([{ line: 3, citations: [{ memoryId: memory.id }] }]);
      await bus.request(RecordVerdict, {
        findingId: first.findings[0].id,
        verdict: 'reject',
        reason: 'It is shipping.',
      });
      expect(await review('second')).toMatchObject({ findings: [], withheld: [{ line: 3 }] });

      expect(await Promise.all(services.map((service) => service.kill()))).toEqual([0, 0, 0]);
      expect(servicesIn(first.traceId)).toHaveLength(3);
    } finally {
      await closePorts(ports);
    }
  });
});
