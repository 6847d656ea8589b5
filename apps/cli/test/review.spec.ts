import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { draft, finds, quoteEveryFile, reviewer, tempDir } from '@precedent/testing';
import { BUG, BUGGY_CART, CART, ON_THE_BUG, Workbench } from './workbench.js';

const bench = new Workbench();

test.each([
  ['no key', [], { ANTHROPIC_API_KEY: undefined }],
  ['--no-model', ['--no-model'], {}],
])('with %s, the review says that no model read the code', async (_, args, env) => {
  Object.assign(bench.env, env);

  expect(await bench.review(...args)).toMatchObject({
    exit: 0,
    status: 'complete',
    model: null,
    verdict: expect.stringContaining('No model read the code'),
    files: [{ path: 'src/cart.ts', status: 'reviewed', reason: expect.stringContaining('No model') }],
    impact: { nodes: [{ path: 'src/cart.ts', distance: 0, risk: 'amber', flags: 0 }], edges: [] },
    usage: { modelCalls: 0 },
  });
  expect(bench.model.calls).toEqual([]);
});

test('a branch is reviewed against its merge base, with its message and the origin of what it removes', async () => {
  bench.repo.branch('work').commit({}, 'Skip the shipping line');
  bench.repo.git('checkout', '--quiet', 'main');
  bench.repo.commit({ 'later.txt': 'on main alone\n' });
  const review = await bench.review('--base', 'main', '--head', 'work');

  expect(review).toMatchObject({ title: 'Skip the shipping line', files: [{ path: 'src/cart.ts' }] });
  expect(bench.model.calls[0].prompt).toMatch(
    /Skip the shipping line[^]*\+3\| {3}for[^]*lines 3-3: \w+ \S+ Start/,
  );
});

test('a review leaves the repository as it was, and no copy of the work behind', async () => {
  const state = () => bench.repo.git('status', '--porcelain') + bench.repo.git('count-objects');
  const before = state();
  await bench.review();

  expect(state()).toBe(before);
  const kept = readdirSync(bench.env.PRECEDENT_HOME, { recursive: true });
  expect(kept.filter((path) => path.includes('objects/'))).toEqual([]);
});

test('every file is accounted for, and one that cannot be reviewed does not stop the rest', async () => {
  bench.repo.write({
    'logo.png': Buffer.from([0x89, 0x50, 0, 0, 1]),
    'latin.txt': Buffer.from('caf\xe9 au lait\n', 'latin1'),
    'package-lock.json': '{}\n',
    'vendor/lib.go': 'package lib\n',
  });
  bench.model.script = quoteEveryFile;
  const review = await bench.review();

  expect(review.status).toBe('complete');
  expect(review.files.map(({ path, status, reason }) => [path, status, Boolean(reason)])).toEqual([
    ['latin.txt', 'reviewed', false],
    ['logo.png', 'skipped', true],
    ['package-lock.json', 'skipped', true],
    ['src/cart.ts', 'reviewed', false],
    ['vendor/lib.go', 'skipped', true],
  ]);
  expect(review.findings[0].excerpt[0].text).toBe('caf\uFFFD au lait');
});

test('an empty change costs no model call', async () => {
  bench.repo.write({ 'src/cart.ts': CART });

  expect(await bench.review()).toMatchObject({
    exit: 0,
    files: [],
    verdict: 'There is no change to review.',
  });
  expect(bench.model.calls).toEqual([]);
});

test('a patch gives the same result however it was saved, and wherever it is reviewed', async () => {
  bench.model.script = reviewer(finds(draft(ON_THE_BUG)));
  const clean = bench.repo.git('diff');
  const saved = [
    `\uFEFF${clean.replaceAll('\n', '\r\n')}`,
    Buffer.from(`\uFEFF${clean}`, 'utf16le'),
    `Could you look at this?\n\n\`\`\`diff\n${clean}\`\`\`\n\nThanks!\n`,
    bench.repo.git('diff', '--no-prefix'),
    bench.repo.commit({}) && bench.repo.git('format-patch', '-1', '--stdout'),
  ];
  const resultOf = async (stdin, cwd) => {
    const flags = ['--scope', 'team', '--no-cache', '--format', 'json'];
    const { stdout } = await bench.run(['review', '--diff', '-', ...flags], {
      stdin,
      cwd,
    });
    const { findings, files, notices } = JSON.parse(stdout);
    return { findings, files, notices };
  };

  const expected = await resultOf(clean, tempDir());
  expect(expected).toMatchObject({ findings: [{ line: 3 }], notices: [expect.stringMatching(/limited/i)] });
  for (const patch of saved) expect(await resultOf(patch)).toEqual(expected);
});

test('.precedent.yml sets what is ignored, what is said, how deep to go and what is worth raising', async () => {
  const config = `ignore: [docs/]
minSeverity: major
depth: fast
instructions:
  - { paths: ['*.ts'], text: Amounts are integer cents. }
  - { paths: ['*.go'], text: Wrap every error. }
`;
  bench.repo.commit({ 'src/cart.ts': CART, '.precedent.yml': config });
  bench.repo.write({ 'src/cart.ts': BUGGY_CART, 'docs/a.md': 'Words\n' });
  bench.model.script = reviewer(finds(draft({ ...ON_THE_BUG, severity: 'minor' })));

  expect(await bench.review()).toMatchObject({
    depth: 'fast',
    findings: [],
    files: [{ path: 'docs/a.md', status: 'skipped' }, { status: 'reviewed' }],
    notices: [expect.stringContaining('1 fell below minSeverity')],
  });
  expect(bench.model.calls[0].prompt).toContain('Amounts are integer cents.');
  expect(bench.model.calls[0].prompt).not.toContain('Wrap every error.');
  expect((await bench.review('--depth', 'thorough')).depth).toBe('thorough');
});

test('a broken .precedent.yml gives way to the defaults only for the change that repairs or deletes it', async () => {
  bench.repo.commit({ 'src/cart.ts': CART, '.precedent.yml': 'minSeverity: high\n' });
  for (const repair of ["ignore: ['**']\n", null]) {
    bench.repo.write({ '.precedent.yml': repair });
    expect(await bench.review('--no-model')).toMatchObject({
      exit: 0,
      files: [{ status: 'reviewed' }],
      notices: expect.arrayContaining([expect.stringMatching(/used the defaults.*line 1: minSeverity/)]),
    });
  }
  for (const stillBroken of ['depth: deep\n', '#\n'.repeat(2 ** 21)]) {
    bench.repo.write({ '.precedent.yml': stillBroken });
    expect(await bench.run(['review'])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/line 1: minSeverity.*The edit has a mistake/),
    });
  }
});

test('each format holds the finding, and progress stays on stderr', async () => {
  bench.model.script = reviewer(finds(draft(ON_THE_BUG)));
  const text = await bench.run(['review']);
  const markdown = await bench.run(['review', '--format', 'markdown']);
  const sarif = await bench.run(['review', '--format', 'sarif']);

  expect(text.stdout).toMatch(/src\/cart\.ts:3[^]*1 major/);
  expect(text.stdout).toContain(BUG.trim());
  expect([text.stderr.includes('Reading 1 file'), text.stdout.includes('Reading')]).toEqual([true, false]);
  expect(markdown.stdout).toContain('The last item is left out of the total');
  expect(JSON.parse(sarif.stdout).runs[0].results[0].locations[0].physicalLocation.region.startLine).toBe(3);
});

test.each([
  [{}, false],
  [{ FORCE_COLOR: '1' }, true],
])('with %j, a pipe gets colour: %s', async (env, expected) => {
  Object.assign(bench.env, env);
  expect((await bench.run(['review'])).stdout.includes('\x1b[')).toBe(expected);
});

describe('bad input gets one line and exit status 2', () => {
  async function expectRefusal(args, cause, options?) {
    const { status, stdout, stderr } = await bench.run(args, options);
    expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
    expect(stderr).toMatch(/^error: .*\n$/);
    expect(stderr).toMatch(cause);
  }

  test.each([
    [['review', '--base', 'mian'], /mian/],
    [['review', '--base=--output=x'], /--output=x/],
    [['review', '--repo', 'missing'], /missing/],
    [['review', '--diff', 'missing.patch'], /missing\.patch: there is no such file/],
    [['review', '--diff', 'src'], /it is a folder/],
    [['review', '--diff', 'src/cart.ts'], /patch/],
    [['review', '--diff', '-'], /patch|empty/],
    [['review', '--diff', '-', '--base', 'main'], /cannot be used with/],
    [['review', '--depth', 'deep'], /fast, thorough/],
    [['review', '--scope', ' '], /--scope/],
    [['feedback', 'abc', 'reject'], /"abc"/],
    [['feedback', 'abc', 'maybe'], /accept, reject/],
    [['memory', 'add', ' '], /empty/],
    [['memory', 'show', 'abc'], /abc/],
    [['memory', 'recall'], /question or --queries/],
  ])('%j', (args, cause) => expectRefusal(args, cause));

  test('a folder that is no repository', () => expectRefusal(['review'], /repository/, { cwd: tempDir() }));

  test('a patch over the limit', () =>
    expectRefusal(['review', '--diff', '-'], /16 MiB/, { stdin: Buffer.alloc(17 * 2 ** 20, 'a') }));

  test('a mistake in .precedent.yml', () => {
    bench.repo.commit({ '.precedent.yml': 'depth: fast\nminSeverity: high\n' });
    return expectRefusal(['review'], /\.precedent\.yml, line 2: minSeverity/);
  });

  test('a bad setting', () => {
    bench.env.PRECEDENT_DEPTH = 'deep';
    return expectRefusal(['review'], /PRECEDENT_DEPTH/);
  });

  test('a data folder that is a file', () => {
    bench.env.PRECEDENT_HOME = join(bench.repo.dir, 'src/cart.ts');
    return expectRefusal(['review'], /cart\.ts/);
  });
});

test('help gives examples', async () => {
  expect(await bench.run(['review', '--help'])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/Examples:\n {2}precedent review/),
  });
});

test.each([
  [{}, 0, 'ok'],
  [{ ANTHROPIC_API_KEY: undefined }, 0, 'warning'],
  [{ ANTHROPIC_API_KEY: 'wrong' }, 1, 'error'],
])('with %j, doctor exits %i and calls the model %s', async (env, exit, status) => {
  Object.assign(bench.env, env);
  const result = await bench.run(['doctor', '--format', 'json']);

  expect(result.status).toBe(exit);
  expect(JSON.parse(result.stdout).checks).toContainEqual(expect.objectContaining({ name: 'model', status }));
});
