import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { draft, finds, inTurn, isRefuting, reviewer, tempDir } from '@precedent/testing';
import { BUGGY_CART, CART, ON_THE_BUG, Workbench } from './workbench.js';

// What needs a real repository or the terminal. The rest of a model's behaviour is tested in apps/reasoning.
const bench = new Workbench({
  'src/checkout.ts': "import { total } from './cart';\ncharge(total(items));\n",
});
const FOUND = finds(draft(ON_THE_BUG));
const read = (path) => ({ name: 'read_file', input: { path } });

function reviewFinding(fields: object) {
  bench.model.script = reviewer(finds(draft(fields)));
  return bench.review();
}

describe.each(['anthropic', 'openai'])('over the %s API', (provider) => {
  beforeEach(() => {
    Object.assign(bench.env, { ANTHROPIC_API_KEY: undefined, ...bench.model.env(provider) });
  });

  test('thorough runs the tools that the model calls, then takes a second look', async () => {
    const search = { name: 'search_code', input: { text: 'total(' } };
    const blame = { name: 'blame', input: { path: 'src/cart.ts', startLine: 1, endLine: 2 } };
    bench.model.script = reviewer(
      inTurn(
        { thinking: 'Who calls it?', answer: '', tools: [search, blame] },
        { tools: [read('src/checkout.ts')] },
        FOUND,
      ),
    );
    const review = await bench.review();

    expect(review).toMatchObject({ status: 'complete', findings: [{ line: 3 }] });
    expect(bench.model.calls[2].toolResults).toEqual([
      expect.stringContaining('src/checkout.ts:2| charge(total(items));'),
      expect.stringMatching(/lines 1-2: \w{10} [\d-]+ Start/),
      expect.stringContaining(' 2| charge(total(items));'),
    ]);
    expect(isRefuting(bench.model.calls.at(-1))).toBe(true);
  });

  test('a wrong key gets one line, which does not repeat it', async () => {
    const name = `${provider.toUpperCase()}_API_KEY`;
    bench.env[name] = 'the-wrong-key';
    const { status, stdout, stderr } = await bench.run(['review']);

    expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
    expect(stderr.trimEnd().split('\n').at(-1)).toMatch(
      new RegExp(`^error: .*refused the key. Check ${name}.$`),
    );
    expect(stderr).not.toContain('the-wrong-key');
  });
});

test('the tools reach nothing outside the head commit', async () => {
  const outside = join(tempDir(), 'private.txt');
  writeFileSync(outside, 'private words');
  bench.repo.write({ '.gitignore': 'local.txt\n', 'local.txt': 'private words' });
  const tools = [
    read(outside),
    read(`../${outside.split('/').slice(-2).join('/')}`),
    read('local.txt'),
    read('.git/config'),
  ];
  const misused = [
    { name: 'run', input: { command: 'ls' } },
    { name: 'read_file', input: {} },
  ];
  bench.model.script = inTurn({ tools: [...tools, ...misused] }, finds());

  expect((await bench.review()).status).toBe('complete');
  const results = bench.model.calls[1].body.messages.at(-1).content;
  expect(results.map((result) => result.is_error)).toEqual(Array(6).fill(true));
  expect(JSON.stringify(results)).not.toContain('private words');
});

test("a finding's id survives rewording, moved lines, a rebase and a rename", async () => {
  const [{ id }] = (await reviewFinding(ON_THE_BUG)).findings;
  const reworded = {
    title: 'The total leaves out the last item',
    impact: 'Every order is undercharged by its final item, because the loop stops one short.',
  };
  bench.repo.commit({ 'src/cart.ts': `// Money is in cents.\n\n${CART}` });
  bench.repo.write({ 'src/cart.ts': null, 'src/basket.ts': `// Money is in cents.\n\n${BUGGY_CART}` });
  const review = await reviewFinding({ ...ON_THE_BUG, ...reworded, path: 'src/basket.ts' });

  expect(review.findings).toMatchObject([{ id, path: 'src/basket.ts', line: 5 }]);
  expect(review.files).toMatchObject([{ path: 'src/basket.ts', oldPath: 'src/cart.ts' }]);
});

test('a serious finding that cannot be grounded prints no all-clear', async () => {
  bench.model.script = () => finds(draft({ ...ON_THE_BUG, severity: 'blocker', quote: 'while (true) {' }));
  const { status, stdout } = await bench.run(['review', '--depth', 'fast']);

  expect(status).toBe(0);
  expect(stdout).toMatch(/blocker finding in src\/cart.ts[^]*check the change yourself/);
  expect(stdout).not.toMatch(/No findings|Nothing to raise/);
});
