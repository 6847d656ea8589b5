import { draft, finds, inTurn, reviewer, tempDir, TestRepo } from '@precedent/testing';
import { BUGGY_CART, ON_THE_BUG, Workbench } from './workbench.js';

const bench = new Workbench();
const RULE = 'A cart total must sum the cents of all items, up to items.length.';
const json = async (args, options?) =>
  JSON.parse((await bench.run([...args, '--format', 'json'], options)).stdout);
const lines = (...rows) => rows.map((row) => JSON.stringify(row)).join('\n');

describe('a rule', () => {
  test('reaches the model as M1, and a citation of it is kept', async () => {
    const { id } = await json([
      'memory',
      'add',
      RULE,
      '--title',
      'Sum every item',
      '--url',
      'https://example.com/7',
    ]);
    bench.model.script = reviewer(finds(draft({ ...ON_THE_BUG, citations: ['M1', 'M2', 'm1'] })));
    const review = await bench.review();

    expect(bench.model.calls.map(({ system }) => system)).toContainEqual(expect.stringContaining(RULE));
    expect(review.findings[0].citations).toEqual([
      { memoryId: id, label: 'Sum every item', url: 'https://example.com/7' },
    ]);
  });

  test('that the model recalls by itself can be cited too', async () => {
    const { id } = await json(['memory', 'add', 'Invoices are numbered without gaps.', '--no-model']);
    const tools = [{ name: 'recall', input: { question: 'How are invoices numbered?' } }];
    bench.model.script = reviewer(inTurn({ tools }, finds(draft({ ...ON_THE_BUG, citations: ['M1'] }))));

    expect((await bench.review()).findings[0].citations).toMatchObject([{ memoryId: id }]);
    expect(bench.model.calls[0].prompt).not.toContain('Invoices');
  });

  test('is shown as a precedent when no model reads the code', async () => {
    await bench.run(['memory', 'add', RULE, '--no-model']);
    expect((await bench.review('--no-model')).precedents).toMatchObject([
      { kind: 'rule', paths: ['src/cart.ts'] },
    ]);
  });

  test.each([[['--no-memory']], [['--scope', 'another team']]])('is not used with %j', async (args) => {
    await bench.run(['memory', 'add', RULE, '--no-model']);
    await bench.review(...args);
    expect(JSON.stringify(bench.model.calls)).not.toContain(RULE);
  });

  test('is found by keywords when the embedding model cannot be downloaded, and the review says so', async () => {
    const hub = bench.env.ANTHROPIC_BASE_URL;
    Object.assign(bench.env, {
      PRECEDENT_EMBEDDING_MODEL: 'a/b',
      PRECEDENT_MODEL_CACHE: tempDir(),
      HF_ENDPOINT: hub,
    });
    expect(await bench.run(['memory', 'add', RULE, '--no-model'])).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/keyword/i),
    });

    expect(await bench.review('--no-model')).toMatchObject({
      precedents: [{ kind: 'rule' }],
      notices: expect.arrayContaining([expect.stringMatching(/keyword/i)]),
    });
  });
});

describe('a rejected finding', () => {
  async function reject(fields = {}) {
    bench.model.script = reviewer(finds(draft({ ...ON_THE_BUG, ...fields })));
    const [{ id }] = (await bench.review()).findings;
    expect(
      (await bench.run(['feedback', id, 'reject', '--reason', 'The last item is shipping.'])).status,
    ).toBe(0);
    return id;
  }

  test('is withheld from the very next review, a forced one too, and the finder is not told of it', async () => {
    const findingId = await reject();
    const review = await bench.review('--no-cache');

    expect(review).toMatchObject({
      findings: [],
      withheld: [{ findingId, reason: expect.stringContaining('The last item is shipping.') }],
    });
    expect(bench.model.calls.filter(({ prompt }) => prompt.includes('is shipping'))).toEqual([]);
  });

  test('does not silence a different finding on its line', async () => {
    await reject();
    const other = {
      title: 'Null basket throws',
      impact: 'A guest has none, so checkout crashes.',
      fix: 'Default to [].',
    };
    bench.model.script = reviewer(finds(draft({ ...ON_THE_BUG, ...other })));

    expect(await bench.review('--no-cache')).toMatchObject({
      findings: [{ title: other.title }],
      withheld: [],
    });
  });

  test('comes back once it is accepted', async () => {
    const id = await reject();
    await bench.run(['feedback', id, 'accept']);
    expect((await bench.review()).findings).toMatchObject([{ id }]);
  });

  test('about security comes back when its function changes', async () => {
    await reject({ category: 'security' });
    expect((await bench.review()).findings).toEqual([]);

    bench.repo.write({ 'src/cart.ts': BUGGY_CART.replace('sum = 0', 'sum = request.query.start') });
    expect((await bench.review()).findings).toHaveLength(1);
  });
});

describe('an import', () => {
  const rule = { id: 'r1', kind: 'rule', text: RULE };
  const thread = {
    id: 't1',
    kind: 'thread',
    path: 'net/retry.go',
    comments: [{ body: 'Retries need jitter.' }],
  };

  test('is recalled by its rows’ ids, and changes nothing the second time', async () => {
    const stdin = lines(rule, thread);
    expect(await json(['memory', 'import', '-', '--scope', 't'], { stdin })).toMatchObject({ added: 2 });
    expect(await json(['memory', 'import', '-', '--scope', 't'], { stdin })).toMatchObject({
      added: 0,
      unchanged: 2,
    });

    const query = lines({ id: 7, path: 'net/retry.go', hunk: '+retries := 3 // no jitter' });
    expect(
      await json(['memory', 'recall', '--scope', 't', '--queries', '-', '--limit', '1'], { stdin: query }),
    ).toEqual({
      id: 7,
      memories: [{ id: expect.any(String), sourceId: 't1', kind: 'thread', score: expect.any(Number) }],
    });
  });

  test.each([
    ['CRLF, a BOM and blank lines', `\uFEFF${lines(rule)}\r\n\r\n${lines(thread)}\r\n`],
    ['UTF-16', Buffer.from(`\uFEFF${lines(rule, thread)}`, 'utf16le')],
    ['an indented array', JSON.stringify([rule, thread], null, 2)],
  ])('reads %s', async (_, stdin) => {
    expect(await json(['memory', 'import', '-'], { stdin })).toMatchObject({ added: 2 });
  });

  test.each([
    [`${lines(rule)}\n\n{"id": `, 'line 3: not valid JSON'],
    [lines(rule, { id: 'r2', kind: 'rule' }), 'line 2: text is missing'],
    [lines(rule, { ...rule, text: 'Other words' }), 'line 2: its id is that of line 1'],
  ])('names its bad line and stores nothing (%#)', async (stdin, message) => {
    expect(await bench.run(['memory', 'import', '-'], { stdin })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
    expect(await json(['memory', 'list'])).toEqual([]);
  });
});

test('a memory can be listed, shown and forgotten', async () => {
  const { id } = await json(['memory', 'add', RULE, '--no-model']);

  expect((await bench.run(['memory', 'list'])).stdout).toContain(id);
  expect((await bench.run(['memory', 'show', id])).stdout).toContain(RULE);
  expect((await bench.run(['memory', 'forget', id])).status).toBe(0);
  expect((await bench.review('--no-model')).precedents).toEqual([]);
});

test('a repository with no commit has no rule files yet, and is told so', async () => {
  const { status, stderr } = await bench.run(['rules'], { cwd: new TestRepo().dir });
  expect([status, stderr]).toEqual([0, expect.stringContaining('only once it is committed')]);
});
