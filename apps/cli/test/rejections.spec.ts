import { draft, finds, isJudging, reviewer } from '@precedent/testing';
import { Workbench } from './workbench.js';

const bench = new Workbench();
const judgeCalls = () => bench.model.calls.filter(isJudging);
const rules = (...rulings) => ({ answer: { rulings: rulings.map((ruling) => ({ pair: 1, ruling })) } });
const titlesOf = (list) => list.map(({ title }) => title);

/** Writes m.py and has the model raise these findings, each on the whole of its line. */
function review(code: string, findings, judge = rules('different'), path = 'm.py') {
  bench.repo.write({ [path]: code });
  const drafts = findings.map((one) => draft({ path, quote: code.split('\n')[one.line - 1], ...one }));
  bench.model.script = (call) => (isJudging(call) ? judge : reviewer(finds(...drafts))(call));
  // The model is to say something new of the same code, so it must be asked.
  return bench.review('--depth', 'fast', '--no-cache');
}

async function reject({ id }, reason: string) {
  expect((await bench.run(['feedback', id, 'reject', '--reason', reason])).status).toBe(0);
}

const MEAN = 'def total(items):\n    return sum(i.price for i in items) / len(items)\n';
const ZERO = {
  line: 2,
  title: 'Division by zero on an empty list',
  impact: 'total(items) raises ZeroDivisionError when len(items) is 0.',
  fix: 'Return 0 when items is empty.',
};

describe('a rejection, and the same bug in another file', () => {
  const REASON = "nah, we don't do timeouts at call sites, our proxy already does that for everything";
  const TIMEOUT = {
    line: 2,
    title: 'The request has no timeout',
    impact: 'A slow bank hangs us.',
    fix: 'Pass timeout=5.',
  };
  const later = (judge) => review('def rates(u):\n    return requests.post(u)\n', [TIMEOUT], judge, 'n.py');
  let promise;
  beforeEach(async () => {
    const [{ id }] = (await review('def pay(url):\n    return requests.post(url)\n', [TIMEOUT])).findings;
    promise = (await bench.run(['feedback', id, 'reject', '--reason', REASON])).stdout;
  });

  test('is withheld when the judge, and only the judge, has read the reason and both pieces of code', async () => {
    expect(promise).toContain('elsewhere only when a model finds that your reason holds there');
    expect(await later(rules('covered'))).toMatchObject({
      findings: [],
      withheld: [{ path: 'n.py', reason: expect.stringContaining(REASON) }],
    });
    expect(bench.model.calls.filter(({ prompt }) => prompt.includes(REASON))).toEqual(judgeCalls());
    expect(judgeCalls()[0].prompt).toMatch(/def pay\(url\)[^]*our proxy already[^]*def rates\(u\)/);
  });

  test('is judged once while neither changes', async () => {
    await later(rules('covered'));
    expect(await bench.review('--depth', 'fast')).toMatchObject({
      withheld: { length: 1 },
      usage: { modelCalls: 0 },
    });
  });

  test('is shown when the judge is unsure', async () => {
    expect(await later(rules('unsure'))).toMatchObject({ findings: [{ path: 'n.py' }], withheld: [] });
  });
});

test('a rejection outlasts an edit of its function, but not the loss of its guard', async () => {
  const code = (...lines) => ['def head(xs):', ...lines, '    return xs[0]\n'].join('\n');
  const at = (line) => [{ line, title: 'IndexError on an empty list' }];
  const GUARD = '    xs = xs or [0]';
  await reject((await review(code(GUARD), at(3))).findings[0], 'It is guarded above.');

  expect((await review(code(GUARD, '    log(xs)'), at(4), rules())).withheld).toHaveLength(1);
  expect((await review(code(GUARD, '    xs = load()'), at(4), rules('different'))).withheld).toEqual([]);
  expect((await review(code(), at(2), rules())).withheld).toEqual([]);
});

test('rejecting one vulnerability withholds its rewording, and no other on the line', async () => {
  const code = 'def rm(req):\n    os.system("rm /up/" + req.args["name"])\n';
  const flaw = (title) => ({
    line: 2,
    category: 'security',
    title,
    impact: 'An attacker controls name and can delete any file.',
    fix: 'Validate name.',
  });
  const [rejected] = (await review(code, [flaw('Path traversal through name')])).findings;
  await reject(rejected, 'The router only lets letters through.');

  const other = await review(code, [flaw('Shell injection through name')], rules('covered'));
  expect([other.findings.length, other.withheld, judgeCalls()]).toEqual([1, [], []]);
  expect(other.findings[0].id).not.toBe(rejected.id);
  expect((await review(code, [flaw('Directory traversal in rm')])).withheld).toMatchObject([
    { findingId: rejected.id },
  ]);
});

test('two issues on a line stay two, and only a repeat is merged, with a notice', async () => {
  const mean = {
    line: 2,
    title: 'total returns the mean, not the sum',
    impact: 'total(items) divides the sum by len(items).',
    fix: 'Return sum(i.price for i in items).',
  };
  const first = await review(MEAN, [ZERO, mean, { ...ZERO, severity: 'minor' }]);
  expect(titlesOf(first.findings)).toEqual([ZERO.title, mean.title]);
  expect(first.notices).toEqual([expect.stringContaining('1 repeated another finding')]);

  await reject(first.findings[0], 'We let empty input raise.');
  expect(titlesOf((await review(MEAN, [mean])).findings)).toEqual([mean.title]);
});

test('a secret on a line hides only the finding that repeats it', async () => {
  const token = ['ghp', 'k3Jx9QmZ2vLp8RtW5nYb7HcD4fGs6AeU1oXi'].join('_');
  bench.repo.write({ 'm.py': `get(url, auth="${token}", verify=False)\n` });
  const on = (title) => draft({ path: 'm.py', line: 1, quote: 'verify=False', category: 'security', title });
  bench.model.script = reviewer(
    finds(on('TLS verification is hard-coded off'), on('Hard-coded GitHub token')),
  );

  expect(titlesOf((await bench.review()).findings)).toEqual([
    expect.stringContaining('A secret is added'),
    'TLS verification is hard-coded off',
  ]);
});

describe('a finding on equal lines', () => {
  const at = (line) => ({
    line,
    title: 'IndexError on an empty list',
    impact: 'It crashes.',
    fix: 'Check xs.',
  });
  const guarded = (name) => `def ${name}(xs):\n    xs = xs or [0]\n    return xs[0]\n`;
  const bare = (name) => `def ${name}(xs):\n    return xs[0]\n`;

  test.each(['m.py', 'm.txt'])('of %s keeps its own id when the other is fixed', async (path) => {
    const code = `${bare('a')}${bare('b')}`;
    const [, inB] = (await review(code, [at(2), at(4)], undefined, path)).findings;
    await reject(inB, 'It is never empty.');

    expect(await review(code.replace('xs[0]', 'xs'), [at(4)], rules('covered'), path)).toMatchObject({
      findings: [],
      withheld: [{ findingId: inB.id }],
    });
  });

  test.each([
    ['beside it', 'm.py', `${guarded('a')}${bare('b')}`, 5],
    ['in its place', 'm.py', bare('b'), 2],
    ['in a language that is not parsed', 'm.txt', `${guarded('a')}${bare('b')}`, 5],
  ])('is not withheld in a new function %s', async (_, path, code, line) => {
    await reject((await review(guarded('a'), [at(3)], undefined, path)).findings[0], 'It is guarded above.');
    expect(await review(code, [at(line)], undefined, path)).toMatchObject({
      findings: [{ line }],
      withheld: [],
    });
  });

  test('of one function is told from its twin', async () => {
    const code = 'def a(xs):\n    if xs:\n        print(xs[0])\n    xs = load()\n    print(xs[0])\n';
    await reject((await review(code, [at(3)])).findings[0], 'It is guarded above.');
    expect((await review(code, [at(3), at(5)])).findings).toMatchObject([{ line: 5 }]);
  });

  test('keeps its id through a renamed function, moved lines and rewording', async () => {
    const [{ id }] = (await review(guarded('a'), [at(3)])).findings;
    const reworded = { ...at(6), title: 'An empty xs raises IndexError' };
    const code = `import os\n\n# The head.\n${guarded('first')}`;
    expect((await review(code, [reworded])).findings).toMatchObject([{ id, line: 6 }]);
  });
});

describe('a borderline finding', () => {
  const CRASH = {
    line: 2,
    title: 'Crashes for a cart with nothing in it',
    impact: 'Checkout shows an error page.',
    fix: 'Handle that case first.',
  };
  beforeEach(async () => reject((await review(MEAN, [ZERO])).findings[0], 'A cart is never empty.'));

  test("is judged in one fenced call, which counts as the review's", async () => {
    expect(await review(MEAN, [CRASH], rules('covered'))).toMatchObject({
      findings: [],
      withheld: [{ title: CRASH.title, reason: expect.stringContaining('never empty') }],
      usage: { modelCalls: 2 },
    });
    expect(judgeCalls()).toMatchObject([
      {
        prompt: expect.stringMatching(
          /<data-\w+ kind="rejection"[^]*never empty[^]*<data-\w+ kind="finding"/,
        ),
      },
    ]);
  });

  test.each([
    ['finds it different', rules('different')],
    ['is unsure', rules('unsure')],
    ['passes it over', rules()],
    ['contradicts itself', rules('covered', 'different')],
    ['answers in prose', { answer: 'covered' }],
    ['refuses', { stop: 'refusal' }],
    ['fails', { status: 400 }],
  ])('is shown in a complete review when the judge %s', async (_, reply) => {
    expect(await review(MEAN, [CRASH], reply)).toMatchObject({
      status: 'complete',
      findings: [{ title: CRASH.title }],
      withheld: [],
    });
    expect(judgeCalls()).toHaveLength(1);
  });
});

describe('eval same-finding', () => {
  const row = (pr, b, same) => JSON.stringify({ pr, a: 'The request has no timeout', b, same });
  const stdin = ['x/shop#1', 'y/shop-fork#2', 'x/blog#3']
    .flatMap((pr) => [row(pr, 'Missing timeout on the request', true), row(pr, 'A typo in the name', false)])
    .concat(row(undefined, 'It may hang for ever', true))
    .join('\n');

  test('measures the decision, by project too, and calls no model', async () => {
    const { stdout } = await bench.run(['eval', 'same-finding', '-', '--format', 'json'], { stdin });
    expect(JSON.parse(stdout)).toMatchObject({
      recall: 0.75,
      falsePositiveRate: 0,
      projects: [
        { project: 'shop', samePairs: 2, recall: 1 },
        { project: 'blog', samePairs: 1, recall: 1 },
      ],
      transfers: [
        { fittedOn: 'shop', triedOn: 'blog', recall: 1, falsePositiveRate: 0 },
        { fittedOn: 'blog', triedOn: 'shop' },
      ],
    });
    expect(bench.model.calls).toEqual([]);
  });

  test('names a bad line', async () => {
    expect(
      await bench.run(['eval', 'same-finding', '-'], { stdin: `${stdin}\n{"a": "", "b": ""}` }),
    ).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('line 8: same must be true or false'),
    });
  });
});
