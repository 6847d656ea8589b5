import { DEFAULT_REPO_CONFIG, Settings } from '@precedent/config';
import {
  CompareFindings,
  DescribeChange,
  GetFinding,
  GetReview,
  PrecedentError,
  NO_RULE_FILES,
  ReadChangedFiles,
  ReadRuleFiles,
  ReviewCompleted,
  ReviewRequested,
} from '@precedent/contracts';
import { closePorts, openPrivatePorts, startService } from '@precedent/service';
import { draft, finds, ScriptedModel, tempDir } from '@precedent/testing';
import { z } from 'zod';
import { reasoning } from '../src/index.js';

const entry = { path: 'a.txt', change: 'added', additions: 1, deletions: 0 };
const hunk = { oldStart: 0, oldCount: 0, newStart: 1, newCount: 1 };
const file = {
  ...entry,
  hunks: [{ ...hunk, lines: [{ kind: 'added', text: 'total = 0', newLine: 1 }] }],
  lines: ['total = 0'],
  secrets: [],
  blame: [],
};
const outline = { title: '', description: '', config: DEFAULT_REPO_CONFIG, messageSecrets: [], notices: [] };
const request = { reviewId: 'r1', scope: 'team', change: { kind: 'patch', patchId: 'p' }, depth: 'fast' };

let model, ports, service, describeChange, completed;

// No memory service runs here, and the test stands in for the gateway.
beforeEach(async () => {
  model = await ScriptedModel.start(() => finds(draft({ path: 'a.txt', line: 1, quote: 'total = 0' })));
  ports = await openPrivatePorts(new Settings({ PRECEDENT_HOME: tempDir(), ...model.env() }));
  describeChange = async () => ({ ...outline, files: [entry] });
  completed = Promise.withResolvers();
  await ports.bus.respond('gateway', DescribeChange, () => describeChange());
  await ports.bus.respond('gateway', ReadRuleFiles, async () => NO_RULE_FILES);
  await ports.bus.respond('gateway', ReadChangedFiles, async () => ({ files: [file] }));
  await ports.bus.consume('test', ReviewCompleted, async (event) => completed.resolve(event));
  service = await startService(reasoning, ports);
});

afterEach(async () => {
  await service.close();
  await closePorts(ports);
  await model.close();
});

async function review(fields = {}) {
  completed = Promise.withResolvers();
  const wanted = { ...request, ...fields };
  await ports.bus.publish(ReviewRequested, wanted, wanted.reviewId);
  const { reviewId } = await completed.promise;
  return ports.bus.request(GetReview, { reviewId });
}

test('with memory and the cache down, the review goes on without them and says so', async () => {
  const result = await review();

  expect(result).toMatchObject({ status: 'complete', findings: [{ path: 'a.txt', line: 1 }] });
  expect(result.notices).toEqual([
    expect.stringContaining('history was not consulted'),
    expect.stringContaining('memory was not recalled'),
    expect.stringContaining('only its rule files hold'),
    expect.stringContaining('cache was not used'),
    expect.stringContaining('rejected may appear again'),
  ]);
});

test('with graph down, the review goes on without an impact and says so', async () => {
  const result = await review({ change: { kind: 'git', repo: '.', head: 'a'.repeat(40) } });

  expect(result).toMatchObject({ status: 'complete', findings: [{ line: 1 }], impact: { nodes: [] } });
  expect(result.notices).toContainEqual(expect.stringContaining('impact is not known'));
});

test('a finding can be looked up for a verdict', async () => {
  const [{ id }] = (await review()).findings;

  expect(await ports.bus.request(GetFinding, { findingId: id })).toMatchObject({
    scope: 'team',
    reviewId: 'r1',
    finding: { quote: 'total = 0' },
  });
  await expect(ports.bus.request(GetFinding, { findingId: 'x' })).rejects.toMatchObject({
    code: 'not-found',
  });
});

test('a request that is delivered again is not reviewed again', async () => {
  const first = await review();
  await ports.bus.publish(ReviewRequested, request, 'a second delivery');
  await review({ reviewId: 'r2', useModel: false });

  expect(model.calls).toHaveLength(1);
  expect(await ports.bus.request(GetReview, { reviewId: 'r1' })).toEqual(first);
});

test('a retry after a failure does not pay for the model call twice, and no recording is left', async () => {
  const collection = ports.records.collection.bind(ports.records);
  let failures = 1;
  await service.close();
  ports.records.collection = (kind) => {
    const real = collection(kind);
    if (kind.name !== 'findings') return real;
    return {
      ...real,
      update: (key, change) =>
        failures-- > 0 ? Promise.reject(new Error('Disk full')) : real.update(key, change),
    };
  };
  service = await startService(reasoning, ports);

  expect(await review()).toMatchObject({ status: 'complete', usage: { modelCalls: 1, outputTokens: 100 } });
  expect([failures, model.calls.length]).toEqual([-1, 1]);
  expect(await Array.fromAsync(collection({ name: 'model-calls', schema: z.unknown() }).list())).toEqual([]);
});

test('a gateway that is away for a moment delays the review and does not fail it', async () => {
  const working = describeChange;
  describeChange = async () => {
    describeChange = working;
    throw new PrecedentError('unavailable', 'Restarting.');
  };
  expect((await review()).status).toBe('complete');
});

test('a change that cannot be read is a failed review that says why', async () => {
  describeChange = () => Promise.reject(new PrecedentError('too-large', 'It has too many files.'));
  expect(await review()).toMatchObject({ status: 'failed', problems: ['It has too many files.'] });
});

test('memory decides whether another wording on the same line is the same finding', async () => {
  let same;
  await ports.bus.respond('memory', CompareFindings, async ({ pairs }) => ({
    results: pairs.map(() => ({ same, similarity: 0.5 })),
  }));
  const idOf = async (title) => {
    model.script = () => finds(draft({ path: 'a.txt', line: 1, quote: 'total = 0', title }));
    return (await review({ reviewId: title })).findings[0].id;
  };

  const first = await idOf('First');
  same = true;
  expect(await idOf('Second')).toBe(first);
  same = false;
  expect(await idOf('Third')).not.toBe(first);
});
