import { DEFAULT_REPO_CONFIG, Settings } from '@precedent/config';
import {
  BrowseReviews,
  CountReviews,
  DescribeChange,
  EraseTraces,
  GetReview,
  GetReviewDiff,
  GetReviewSource,
  ListFileReviews,
  ListReviewedFolders,
  ListReviewedScopes,
  ListReviews,
  NO_REUSE,
  NO_USAGE,
  NO_RULE_FILES,
  ReadChangedFiles,
  ReadRuleFiles,
  Review,
  ReviewCompleted,
  ReviewRequested,
} from '@precedent/contracts';
import { closePorts, openPrivatePorts, startService } from '@precedent/service';
import { tempDir } from '@precedent/testing';
import { keptFiles } from '../src/stored-reviews/kept-files.js';
import { reasoning } from '../src/index.js';

const finding = (id, fields = {}) => ({
  ...{
    id,
    path: 'src/a.ts',
    line: 1,
    endLine: 1,
    side: 'new',
    inDiff: true,
    severity: 'major',
    category: 'correctness',
  },
  ...{
    title: `Fault ${id}`,
    impact: '',
    fix: '',
    ambiguous: false,
    source: 'model',
    citations: [],
    excerpt: [],
    ...fields,
  },
});
const usage = (costUsd, reuse = NO_REUSE) => ({ ...NO_USAGE, modelCalls: 1, costUsd, reuse });
const past = (id, scope, time, fields = {}) => ({
  ...{
    id,
    scope,
    title: `Change ${id}`,
    createdAt: `2026-03-${time}:00:00.000Z`,
    status: 'complete',
    model: null,
    depth: 'fast',
  },
  ...{
    verdict: '',
    problems: [],
    notices: [],
    questions: [],
    findings: [],
    withheld: [],
    precedents: [],
    timingsMs: {},
  },
  ...{
    files: [{ path: 'src/a.ts', status: 'reviewed' }],
    impact: { nodes: [], edges: [] },
    usage: usage(0),
    ...fields,
  },
});
const citing = finding('f1', {
  title: 'Use the ledger of record',
  citations: [{ memoryId: 'l-1', label: 'Ledger' }],
});
const repeat = { title: 'Retry', reason: 'No.', memoryId: 'r-1', findingId: 'f9', path: 'src/a.ts', line: 1 };
const PAST = [
  past('a', 'shop/api', '01T09', {
    findings: [citing],
    withheld: [repeat],
    usage: usage(0.1, { units: 4, reused: 1, near: 0 }),
  }),
  past('b', 'shop/web', '01T10', {
    status: 'failed',
    files: [{ path: 'src/ab/c.ts', status: 'failed' }],
    usage: usage(null),
  }),
  past('again', 'shop/api', '03T09', {
    findings: [citing, finding('f2')],
    withheld: [repeat],
    usage: usage(0.2),
  }),
  past('c-without', 'shop/api', '03T10', { comparisonId: 'c', findings: [finding('f3')], usage: usage(1) }),
  past('c-with', 'shop/api', '03T11', { comparisonId: 'c', findings: [finding('f3')], usage: usage(1) }),
  past('d', 'shopping/api', '03T11'),
];

const fileOf = (path, text) => ({
  ...{ path, change: 'added', additions: 1, deletions: 0, lines: [text], secrets: [], blame: [] },
  hunks: [
    { oldStart: 0, oldCount: 0, newStart: 1, newCount: 1, lines: [{ kind: 'added', text, newLine: 1 }] },
  ],
});

let ports, service, files, completed, reads;
const ask = (subject, input) => ports.bus.request(subject, input);
const listed = async (query) => (await ask(BrowseReviews, query)).reviews.map(({ id }) => id);

// The past reviews are stored bare, as they were before there was an index.
beforeAll(async () => {
  ports = await openPrivatePorts(new Settings({ PRECEDENT_HOME: tempDir() }));
  const collection = ports.records.collection.bind(ports.records);
  for (const review of PAST) await collection({ name: 'reviews', schema: Review }).put([review.id], review);
  ports.records.collection = (kind) =>
    new Proxy(collection(kind), {
      get:
        (real, method) =>
        (...args) => {
          reads?.push([kind.name, ...(args[0] ?? [])].join(' '));
          return real[method](...args);
        },
    });
  const outline = {
    title: 'Totals',
    description: 'Why.',
    config: DEFAULT_REPO_CONFIG,
    messageSecrets: [],
    notices: [],
  };
  await ports.bus.respond('gateway', ReadRuleFiles, async () => NO_RULE_FILES);
  await ports.bus.respond('gateway', DescribeChange, async () => ({ ...outline, files }));
  await ports.bus.respond('gateway', ReadChangedFiles, async ({ paths }) => ({
    files: files.filter(({ path }) => paths.includes(path)),
  }));
  await ports.bus.consume('test', ReviewCompleted, async () => completed.resolve());
  service = await startService(reasoning, ports);
});

afterAll(async () => {
  await service.close();
  await closePorts(ports);
});

async function review(reviewId, change, changed) {
  [files, completed] = [changed, Promise.withResolvers()];
  await ports.bus.publish(
    ReviewRequested,
    { reviewId, scope: 'new', change, useModel: false, useMemory: false },
    reviewId,
  );
  await completed.promise;
  return ask(GetReviewDiff, { reviewId });
}

test.each([
  [{}, ['d', 'c-with', 'again', 'b', 'a']],
  [{ within: ['shop/'] }, ['c-with', 'again', 'b', 'a']],
  [{ within: [] }, []],
  [{ scope: 'shop/web' }, ['b']],
  [{ scope: 'shop/web', within: ['shop/api'] }, []],
  [{ status: 'failed' }, ['b']],
  [{ text: 'LEDGER change' }, ['again', 'a']],
  [{ path: 'src/ab/' }, ['b']],
  [{ path: 'src/a' }, []],
  [{ withFindings: false }, ['d', 'b']],
  [{ from: '2026-03-01T10:00:00Z', to: '2026-03-03T11:00:00Z' }, ['again', 'b']],
])('the filter %j lists %j', async (query, ids) => {
  expect(await listed(query)).toEqual(ids);
});

test('pages skip and repeat nothing, and read no review and no day beyond them', async () => {
  const pages = [];
  let cursor;
  do {
    const page = await ask(BrowseReviews, { limit: 2, cursor });
    pages.push(page.reviews.map(({ id }) => id));
    cursor = page.next;
  } while (cursor);
  reads = [];
  await listed({ limit: 2 });

  expect(pages).toEqual([['d', 'c-with'], ['again', 'b'], ['a']]);
  expect(reads).toContain('review-listings shop/api 2026-03-03');
  expect(reads.filter((read) => /^reviews\b|2026-03-01/.test(read))).toEqual([]);
});

test('a finding counts once however often it is raised, and a comparison only as spend', async () => {
  const { days } = await ask(CountReviews, { within: ['shop/'], from: '2026-03-01', to: '2026-03-03' });
  const log = await ask(ListReviews, {
    scope: 'shop/api',
    from: '2026-03-01T00:00:00Z',
    to: '2026-03-04T00:00:00Z',
  });

  expect(days).toMatchObject([
    {
      day: '2026-03-01',
      reviews: 2,
      findings: 1,
      citing: 1,
      withheld: 1,
      units: 4,
      reused: 1,
      costUsd: 0.1,
      unpriced: 1,
    },
    {
      day: '2026-03-03',
      reviews: 1,
      findings: 1,
      citing: 0,
      withheld: 0,
      modelCalls: 3,
      costUsd: 2.2,
      unpriced: 0,
    },
  ]);
  expect(log.map(({ id }) => id)).toEqual(['a', 'again', 'c-without', 'c-with']);
});

test("scopes and a file's reviews are listed, the latest first", async () => {
  expect((await ask(ListReviewedScopes, { within: ['shop/'] })).scopes).toEqual([
    { scope: 'shop/api', lastReviewedAt: '2026-03-03T11:00:00.000Z' },
    { scope: 'shop/web', lastReviewedAt: '2026-03-01T10:00:00.000Z' },
  ]);
  expect((await ask(ListFileReviews, { scope: 'shop/api', path: 'src/a.ts' })).reviews).toMatchObject([
    { id: 'again', findings: [{ id: 'f1' }, { id: 'f2' }] },
    { id: 'a', findings: [{ id: 'f1' }] },
  ]);
});

test('what is forgotten leaves the lists too', async () => {
  await ask(EraseTraces, { memories: [{ id: 'l-1', within: ['shop/'], except: [], passages: [] }] });

  expect(await listed({ text: 'ledger' })).toEqual([]);
  expect(await listed({ text: '[forgotten]' })).toEqual(['again', 'a']);
});

test('commits are run again as they are, and a patch or work in progress from what was kept', async () => {
  const commits = { kind: 'git', repo: '/code', head: 'a'.repeat(40) };
  const file = { ...fileOf('a.txt', 'total'), secrets: [{ line: 1, kind: 'Token', fingerprint: 'abcd' }] };
  const checkout = { config: expect.objectContaining({ ignore: expect.any(Array) }), notices: [] };
  const patch = { title: 'Totals', description: 'Why.', messageSecrets: [], files: [file], checkout };

  for (const [reviewId, change, source] of [
    ['commits', commits, { kind: 'change', change: commits }],
    ['work', { ...commits, snapshot: 's' }, { kind: 'patch', patch }],
    ['patch', { kind: 'patch', patchId: 'p' }, { kind: 'patch', patch }],
  ]) {
    const diff = await review(reviewId, change, [file]);
    expect(diff).toMatchObject({
      canRunAgain: true,
      canExplore: reviewId === 'commits',
      files: [{ hunks: file.hunks }],
    });
    expect(JSON.stringify(diff)).not.toContain('/code');
    expect(await ask(GetReviewSource, { reviewId })).toEqual({ scope: 'new', source });
  }
  expect(await ask(ListReviewedFolders, {})).toEqual({ folders: [{ scope: 'new', dir: '/code' }] });
  await expect(ask(GetReviewDiff, { reviewId: 'a' })).rejects.toMatchObject({ code: 'not-found' });
});

test('a patch that is too large to keep shows what fitted, and cannot be run again', async () => {
  const large = [1, 2, 3].map((count) => fileOf(`${count}.txt`, 'x'.repeat(1_500_000)));
  const diff = await review('large', { kind: 'patch', patchId: 'p' }, large);

  expect(diff.canRunAgain).toBe(false);
  expect(diff.files.map(({ omitted }) => omitted)).toEqual([
    undefined,
    undefined,
    expect.stringContaining('4 MiB'),
  ]);
  expect(await ask(GetReview, { reviewId: 'large' })).toMatchObject({ status: 'complete' });
  await expect(ask(GetReviewSource, { reviewId: 'large' })).rejects.toMatchObject({ code: 'too-large' });
});

test('every hunk is kept before any whole file', () => {
  const both = [fileOf('a', 'x'.repeat(100)), fileOf('b', 'y')];
  const kept = keptFiles(both, true, JSON.stringify(both.map(({ hunks }) => hunks)).length + 10);

  expect(kept.map(({ hunks, lines }) => [hunks.length, lines])).toEqual([
    [1, undefined],
    [1, ['y']],
  ]);
});
