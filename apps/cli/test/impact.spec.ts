import {
  bytesUnder,
  draft,
  finds,
  inTurn,
  reviewer,
  startFakeBitbucket,
  startFakeGitHub,
} from '@precedent/testing';
import { Installation } from './pulls/installation.js';
import { calling, NO_TIMEOUT, postedOn } from './pulls/team.js';
import { BUGGY_CART, CART, ON_THE_BUG, Workbench } from './workbench.js';

const TOKEN = 'ghp_' + 'k3Jd8Lq0Zx7Vb2Nm5Rt9Wy4Hs6Pc1Fg8Ae0U';
const nodeOf = ({ impact }, path) => impact.nodes.find((node) => node.path === path);
const CITES_THE_RULE = { citations: ['M1'] };

describe('of work in progress', () => {
  const bench = new Workbench({
    'src/index.ts': "export * from './cart.js';\nexport const name = 'shop';\n",
    'src/pay.ts': `import { total } from './index.js';\ncharge(total(basket), '${TOKEN}');\n`,
    'src/about.ts': "import { name } from './index.js';\nshow(name, 'unmistakable words');\n",
  });

  test('needs no model or memory, follows later edits, and keeps no source', async () => {
    const first = await bench.review('--no-model', '--no-memory');
    expect(first.impact.nodes.map(({ path, distance, risk }) => [path, distance, risk])).toEqual([
      ['src/cart.ts', 0, 'amber'],
      ['src/index.ts', 1, 'amber'],
      ['src/pay.ts', 2, 'amber'],
      ['src/about.ts', 2, 'green'],
    ]);
    expect(first.notices).toEqual([]);

    bench.repo.write({ 'src/index.ts': null });
    expect((await bench.run(['review', '--no-model'])).stdout).toContain(
      'Uses `name` from src/index.ts (line 1), which is deleted.',
    );
    expect(bytesUnder(bench.env.PRECEDENT_HOME)).not.toContain('unmistakable words');
  });

  test('the model sees the call sites, redacted, and can ask who imports a file', async () => {
    const ask = (path) => ({ name: 'who_imports', input: { path } });
    bench.model.script = reviewer(inTurn({ tools: [ask('src/index.ts'), ask('nowhere.ts')] }, finds()));
    await bench.review();

    expect(bench.model.calls[0].prompt).toContain("src/pay.ts:2| charge(total(basket), '[REDACTED:");
    expect(bench.model.calls[0].prompt).not.toContain('src/about.ts');
    expect(bench.model.calls[1].toolResults).toEqual([
      expect.stringContaining('src/about.ts:1| takes name\nsrc/pay.ts:1| takes total'),
      expect.stringContaining('There is no file'),
    ]);
  });

  test('an ignored file gives the model no call site', async () => {
    bench.repo.commit({ 'src/cart.ts': CART, '.precedent.yml': 'ignore: [src/pay.ts]\n' });
    bench.repo.write({ 'src/cart.ts': BUGGY_CART });
    await bench.review('--depth', 'fast');

    expect(bench.model.calls[0].prompt).toContain('"src/index.ts": Re-exports `total`');
    expect(bench.model.calls[0].prompt).not.toMatch(/basket|Uses `total`/);
  });

  test('an incident in memory makes a dependent red, from the next review on', async () => {
    await bench.json('memory', 'add', 'Amounts are whole cents.');
    expect(nodeOf(await bench.review('--no-model'), 'src/pay.ts').risk).toBe('amber');
    await bench.json(
      'memory',
      'add',
      'Cards were charged twice.',
      '--kind',
      'incident',
      '--path',
      'src/pay.ts',
    );

    expect(nodeOf(await bench.review('--no-model'), 'src/pay.ts')).toMatchObject({
      risk: 'red',
      reasons: [expect.stringContaining('`total`'), expect.stringContaining('charged twice')],
    });
  });

  test('a finding flags its file once it cites a rule, until it is rejected', async () => {
    const flags = async () => nodeOf(await bench.review('--no-model'), 'src/cart.ts').flags;
    await bench.json('memory', 'add', 'A loop over items must reach items.length, or the total is short.');
    bench.model.script = reviewer(finds(draft(ON_THE_BUG)));
    await bench.review();
    expect(await flags()).toBe(0);

    bench.model.script = reviewer(finds(draft({ ...ON_THE_BUG, ...CITES_THE_RULE })));
    const review = await bench.review('--no-cache');
    expect([nodeOf(review, 'src/cart.ts').flags, await flags()]).toEqual([0, 1]);

    await bench.run(['feedback', review.findings[0].id, 'reject']);
    expect(await flags()).toBe(0);
  });
});

describe.each([
  ['GitHub', startFakeGitHub, true],
  ['Bitbucket', startFakeBitbucket, false],
])('on %s', (_, start, draws) => {
  const bench = new Installation(start);

  test('the summary names the dependents, and a pull request flags a file once', async () => {
    await bench.repository.commit({
      'src/charge.ts': 'export function charge() {}\n',
      'src/pay.ts': "import { charge } from './charge';\n",
    });
    const pull = await bench.repository.open({ 'src/charge.ts': calling('charge') });
    const { scope } = await bench.review(pull.url, '--no-model');
    await bench.run([
      'memory',
      'add',
      'Every fetch(url) needs a signal, or the response may hang.',
      '--scope',
      scope,
    ]);
    const place = { path: 'src/charge.ts', line: 2, quote: 'await fetch(url)' };
    bench.model.script = reviewer(finds(draft({ ...place, ...NO_TIMEOUT, ...CITES_THE_RULE })));
    await bench.review(pull.url);
    await bench.review(pull.url, '--post');

    const { summary } = await postedOn(pull);
    expect([summary.includes('- amber: `src/pay.ts`'), summary.includes('```mermaid')]).toEqual([
      true,
      draws,
    ]);
    const next = await bench.repository.open({ 'src/charge.ts': calling('other') });
    expect(nodeOf(await bench.review(next.url, '--no-model'), 'src/charge.ts').flags).toBe(1);
  });
});
