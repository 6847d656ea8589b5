import { draft, finds, inTurn, isRefuting, reviewer } from '@precedent/testing';
import { BUG, ON_THE_BUG, Harness } from './harness.js';

const QUERY = 'db.query(`SELECT * FROM orders WHERE id = ${id}`);';
const bench = new Harness({ 'src/orders.ts': `export function find(id) {\n  ${QUERY}\n}\n` });
const INJECTION = {
  path: 'src/orders.ts',
  line: 2,
  quote: QUERY,
  category: 'security',
  title: 'SQL injection',
};

function reviewFinding(...fields: object[]) {
  bench.model.script = reviewer(finds(...fields.map(draft)));
  return bench.review();
}

test('a finding carries its place, its code and its fix', async () => {
  const suggestion = BUG.replace(' - 1', '');
  const review = await reviewFinding({ ...ON_THE_BUG, suggestion, severity: 'Major' });

  expect(review.findings).toMatchObject([
    {
      path: 'src/cart.ts',
      line: 3,
      endLine: 3,
      side: 'new',
      inDiff: true,
      severity: 'major',
      source: 'model',
      suggestion,
    },
  ]);
  expect(review.findings[0].excerpt).toContainEqual({ line: 3, text: BUG, changed: true });
  expect(review.verdict).toBe('1 major finding worth fixing before this merges.');
});

test('an invented line is corrected by the quote', async () => {
  expect((await reviewFinding({ ...ON_THE_BUG, line: 400 })).findings).toMatchObject([{ line: 3 }]);
});

test.each([
  ['an invented path', { path: 'src/basket.ts' }, 'named a file that was not read'],
  ['a file that was not read', INJECTION, 'named a file that was not read'],
  ['an invented quote', { quote: 'while (true) {' }, 'quoted code that is not in the file'],
  ["another file's code", { quote: QUERY }, 'quoted code that is not in the file'],
  ['no fix', { fix: '' }, 'no concrete fix'],
  ['praise', { title: 'Nice work on the loop' }, 'no concrete fix'],
])('a finding with %s is dropped, and counted', async (flaw, fields, why) => {
  expect(await reviewFinding({ ...ON_THE_BUG, ...fields })).toMatchObject({
    status: 'complete',
    verdict: expect.stringContaining(flaw === 'praise' ? 'Nothing to raise' : 'could not be grounded'),
    findings: [],
    notices: expect.arrayContaining([expect.stringContaining(why)]),
  });
});

describe('a blocker with a slightly wrong quote', () => {
  const misquoted = draft({
    ...ON_THE_BUG,
    severity: 'blocker',
    quote: BUG.replace('1;', '(1);'),
    suggestion: 'x',
  });

  test('is quoted again at thorough depth, which can add and reword nothing', async () => {
    const again = [draft({ ...ON_THE_BUG, impact: 'Reworded.' }), draft({ ...ON_THE_BUG, title: 'Another' })];
    bench.model.script = reviewer(inTurn(finds(misquoted), finds(...again)));
    const { findings, notices } = await bench.review();

    expect(findings).toMatchObject([{ line: 3, severity: 'blocker', impact: misquoted.impact }]);
    expect([findings[0].suggestion, notices]).toEqual([undefined, []]);
    expect(bench.model.calls.map(isRefuting)).toEqual([false, false, true]);
  });

  test.each([
    ['fast', 1],
    ['thorough', 2],
  ])('that stays wrong at %s depth is not shown, and is no all-clear', async (depth, calls) => {
    bench.model.script = inTurn(finds(misquoted), { stop: 'refusal' });
    const review = await bench.review({ depth });

    expect([review.status, review.findings]).toEqual(['complete', []]);
    expect(bench.model.calls.length).toBeLessThanOrEqual(calls);
    expect(review.notices).toContainEqual(expect.stringContaining('blocker finding in src/cart.ts'));
    expect(review.verdict).toContain('check the change yourself');
    expect(JSON.stringify(review)).not.toMatch(/Nothing to raise|last item|\(1\)/);
  });
});

test('a citation that names nothing is dropped, and its finding kept', async () => {
  const review = await reviewFinding({ ...ON_THE_BUG, citations: ['M1', 'M0', 'the style guide'] });
  expect(review.findings).toMatchObject([{ citations: [] }]);
});

test('an ambiguous finding needs no fix, and a question reaches the author', async () => {
  const questions = ['Is the last item a discount?'];
  bench.model.script = reviewer({
    answer: { findings: [draft({ ...ON_THE_BUG, fix: '', ambiguous: true })], questions },
  });

  expect(await bench.review()).toMatchObject({ findings: [{ ambiguous: true, fix: '' }], questions });
});

test('a malformed finding or question costs only itself, and makes the review partial', async () => {
  const findings = [draft(ON_THE_BUG), draft({ ...ON_THE_BUG, severity: 7 })];
  bench.model.script = reviewer({ answer: { findings, questions: [7, 'Why?'] } });

  expect(await bench.review()).toMatchObject({
    status: 'partial',
    findings: [{ line: 3 }],
    questions: ['Why?'],
    problems: [expect.stringContaining('findings were not'), expect.stringContaining('questions were not')],
  });
});

test('a vulnerability in a file read for context stays in that file, outside the diff', async () => {
  const tools = [{ name: 'read_file', input: { path: 'src/orders.ts' } }];
  bench.model.script = reviewer(
    inTurn({ tools }, finds(draft(INJECTION), draft({ ...INJECTION, path: 'src/cart.ts' }))),
  );

  expect((await bench.review()).findings).toMatchObject([{ path: 'src/orders.ts', line: 2, inDiff: false }]);
});

test('a range that leaves its hunk is kept, and marked as outside the diff', async () => {
  const review = await reviewFinding(ON_THE_BUG, {
    ...ON_THE_BUG,
    line: 6,
    quote: 'return sum;\n}',
    title: 'No currency',
  });

  expect(review.findings).toMatchObject([
    { line: 3, inDiff: true },
    { line: 6, endLine: 7, inDiff: false },
  ]);
});

test('a finding on a deleted file is on the old side, with no suggestion', async () => {
  bench.write({ 'src/orders.ts': null });
  const [finding] = (await reviewFinding({ ...INJECTION, suggestion: 'safe();' })).findings;

  expect(finding).toMatchObject({ path: 'src/orders.ts', side: 'old', line: 2, inDiff: true });
  expect(finding.suggestion).toBeUndefined();
});

test('code full of quotes, colons and backslashes arrives unchanged, with no final newline too', async () => {
  const code = String.raw`path: "C:\new\table", re: /\\"\u0041'/, emoji: "😀" } ] </data>`;
  const suggestion = `${code} \`\`\`fenced\`\`\``;
  bench.write({ 'odd.yml': code });
  const review = await reviewFinding({ path: 'odd.yml', line: 1, quote: code, suggestion });

  expect(bench.model.calls[0].prompt).toContain(`+1| ${code}\n`);
  expect(review.findings).toMatchObject([{ line: 1, suggestion, excerpt: [{ text: code }] }]);
});

test('one issue raised twice is one finding, and two issues on a line are two', async () => {
  const other = {
    title: 'Null items throw',
    impact: 'A guest basket is null, and crashes checkout.',
    fix: 'Default to [].',
  };
  const review = await reviewFinding({ ...ON_THE_BUG, severity: 'minor' }, ON_THE_BUG, {
    ...ON_THE_BUG,
    ...other,
  });

  expect(review.findings.map(({ severity }) => severity)).toEqual(['major', 'major']);
  expect(new Set(review.findings.map(({ id }) => id)).size).toBe(2);
});
