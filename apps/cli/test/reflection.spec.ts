import { draft, finds, tempDir } from '@precedent/testing';
import { scholar, thread } from './scholar.js';
import { ON_THE_BUG, Workbench } from './workbench.js';

const bench = new Workbench();

const CENTS = {
  title: 'Integer cents',
  text: 'Amounts are integer cents.',
  reason: 'Floats lost a cent on refunds.',
};

beforeEach(async () => {
  const lessons = { cents: CENTS, leak: { kind: 'bug', text: '<img src=x> @everyone: sockets leak.' } };
  bench.model.script = scholar({ lessons, review: () => finds(draft(ON_THE_BUG)) });
  await bench.import([thread(1, 'Use cents.', { author: 'newcomer' }), thread(2, 'It is a leak.')]);
});

async function rejectTheFinding() {
  const [{ id }] = (await bench.review()).findings;
  await bench.json('feedback', id, 'reject', '--reason', 'We never count the last item.', '--reach', 'kind');
}

test('the playbook gives each lesson with its reason and links, and keeps text as text', async () => {
  await rejectTheFinding();
  const { stdout } = await bench.run(['playbook']);
  expect(stdout).toContain(
    '## Conventions\n\n- **Integer cents**  \n  Amounts are integer cents.  \n  Why: Floats lost a cent on refunds.',
  );
  expect(stdout).toContain('[`#1`](https://example.com/shop/pull/1) (2025-01-01)');
  expect(stdout).toMatch(
    /## Suggestions that we turned down\n\n- \*\*The last item.*\n {2}Why: We never count the last item\./,
  );
  expect(stdout).toContain('## Recurring bugs\n\n- &lt;img src=x&gt; `@everyone:` sockets leak.');
});

test('an answer keeps only the statements whose quotes are in the memories that they cite', async () => {
  const statement = (text, memory, quote) => ({ text, support: [{ memory, quote }] });
  bench.model.script = () => ({
    answer: {
      statements: [
        statement('Floats once lost money.', 'M1', 'floats  lost a cent'),
        statement('The auditors demand it.', 'M1', 'the auditors demand it'),
        statement('It is faster.', 'M9', 'Amounts are integer cents'),
      ],
    },
  });
  expect(await bench.json('playbook', '--ask', 'why integer cents?')).toMatchObject({
    answer: 'Floats once lost money. [1]',
    citations: [{ label: 'Integer cents (#1)', url: 'https://example.com/shop/pull/1' }],
    notices: [expect.stringContaining(': 2.')],
  });

  const { stdout } = await bench.run(['playbook', '--ask', 'why integer cents?', '--no-model']);
  expect(stdout).toMatch(/^No model answered[^]*Floats lost a cent/);
  expect((await bench.run(['playbook', '--ask', 'which orchestrator?'])).stdout).toBe(
    'Nothing in memory bears on that.\n',
  );
});

test("the log shows one day's reviews in one scope", async () => {
  await rejectTheFinding();
  await bench.review();
  await bench.review('--scope', 'other');
  expect((await bench.run(['log'])).stdout).toMatch(
    /reviews 2 · findings 1 · citing memory 0 · withheld 1[^]*src\/cart.ts:3/,
  );
  expect(await bench.json('log', 'yesterday')).toEqual([]);
  expect(await bench.run(['log', '2026-02-30'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('is no day'),
  });
});

test('an export imports again whole, on another machine, and an old one undoes nothing', async () => {
  await rejectTheFinding();
  await bench.json('memory', 'retire', 't2', '--why', 'Fixed for good.');
  const exported = async () => (await bench.run(['memory', 'export', '--people'])).stdout;
  const file = await exported();

  bench.env.PRECEDENT_HOME = tempDir();
  await bench.run(['memory', 'import', '-', '--no-model'], { stdin: file });
  expect(await exported()).toBe(file);
  expect((await bench.review()).withheld).toHaveLength(1);

  await bench.json('memory', 'restore', 't2');
  expect((await bench.run(['memory', 'import', '-', '--no-model'], { stdin: file })).stdout).toContain(
    '0 updated, 5 unchanged',
  );
  expect((await bench.run(['memory', 'export', '--format', 'markdown'])).stdout).toContain(
    '## Integer cents\n\nrule · active',
  );
});
