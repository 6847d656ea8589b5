import { scholar, thread } from '../scholar.js';
import { Workbench } from '../workbench.js';

const LESSON = 'No requests.post without a timeout.';
const NO_TIMEOUT = `language: Python
severity: error
message: This request can hang for ever.
note: Pass a timeout.
rule:
  pattern: requests.post($$$)
  not: { has: { field: arguments, has: { kind: keyword_argument, has: { field: name, regex: ^timeout$ } } } }
`;
const THREAD = thread(7, 'This needs a timeout.', {
  path: 'app/pay.py',
  hunk: '@@ -1,2 +1,3 @@\n def pay(order):\n+    return requests.post(GATEWAY, json=order)',
});
const calls = (count: number) => 'requests.post(url)\n'.repeat(count);

const bench = new Workbench({
  'app/pay.py': 'def pay(order):\n    return requests.post(GATEWAY, json=order, timeout=5)\n',
});

/** A model that draws the lesson, and gives these rules in turn. */
function writes(...rules: (string | undefined)[]) {
  const asked: string[] = [];
  bench.model.script = scholar({
    lessons: { timeout: { text: LESSON } },
    check({ prompt }) {
      const rule = rules[Math.min(asked.push(prompt), rules.length) - 1];
      return rule && { rule, fixed: 'requests.post(url, timeout=1)' };
    },
  });
  return asked;
}

const checks = () => bench.json('memory', 'check', 'list');

test('a convention goes from a thread to a check that fires on new code, for no tokens', async () => {
  // Old code that breaks it is no obstacle.
  bench.repo.commit({ 'app/client.py': calls(9) });
  const asked = writes(NO_TIMEOUT);
  expect((await bench.import([THREAD])).stderr).toContain('Checks: 1 active');
  const [lesson] = await checks();
  expect(lesson.check.reason).toContain('matches the code of #7, and not the fixed code at app/pay.py:2');

  bench.repo.write({ 'app/ship.py': 'requests.post(a, timeout=2)\nrequests.post(\n    CARRIER,\n)\n' });
  const review = await bench.review('--no-model');
  expect(review.usage.modelCalls).toBe(0);
  expect(review.findings).toMatchObject([
    {
      source: 'check',
      path: 'app/ship.py',
      line: 2,
      endLine: 4,
      severity: 'major',
      title: LESSON,
      impact: 'This request can hang for ever.',
      fix: 'Pass a timeout.',
      citations: [{ memoryId: lesson.id, label: `${LESSON} (#7)`, url: THREAD.url }],
    },
  ]);
  expect((await bench.review('--no-model', '--no-memory')).findings).toEqual([]);

  await bench.json('memory', 'distil');
  expect(asked).toHaveLength(1);
  await bench.json('memory', 'edit', lesson.id, '--text', 'No requests.post without a long timeout.');
  expect(await checks()).toEqual([]);
  await bench.json('memory', 'distil');
  expect([asked.length, (await checks())[0].check.status]).toEqual([2, 'active']);
});

test.each([
  [
    'misses the bad code',
    NO_TIMEOUT.replace('.post(', '.get('),
    'does not match the code that was objected to in #7',
  ],
  [
    'matches the fix',
    'language: Python\nrule: { pattern: "requests.post(GATEWAY, $$$)" }',
    'matches the fixed code at app/pay.py:2',
  ],
])('a rule that %s is refused, after one chance to mend it', async (_, rule, reason) => {
  const asked = writes(rule);
  await bench.import([THREAD]);
  await bench.json('memory', 'distil');
  expect(asked).toEqual([expect.not.stringContaining(reason), expect.stringContaining(reason)]);
  expect(await checks()).toMatchObject([
    { check: { status: 'refused', reason: expect.stringContaining(reason) } },
  ]);

  bench.repo.write({ 'app/ship.py': 'requests.get(GATEWAY)\nrequests.post(GATEWAY, a)\n' });
  expect((await bench.review('--no-model')).findings).toEqual([]);
});

test('whoever adds a rule in words alone is told why its check was refused', async () => {
  writes(NO_TIMEOUT.replace('.post(', '.get('));
  const { stderr } = await bench.run(['memory', 'add', LESSON]);
  expect(stderr).toContain('its check was refused. It matches neither');
});

test('a mended rule waits for a repository, and is then tried with no further call', async () => {
  const asked = writes('rule: { kind: cal }', NO_TIMEOUT);
  const stdin = JSON.stringify(THREAD);
  await bench.run(['memory', 'import', '-', '--scope', 'shop'], { stdin, cwd: bench.env.PRECEDENT_HOME });
  expect(await bench.json('memory', 'checks', '--scope', 'shop')).toMatchObject([
    { check: { status: 'waiting' } },
  ]);

  const resumed = await bench.json('memory', 'distil', '--scope', 'shop');
  expect([asked.length, resumed.checks.active, resumed.usage.modelCalls]).toEqual([2, 1, 0]);
});

test('a lesson that is not structural is asked about again only with new code', async () => {
  const asked = writes(undefined);
  await bench.import([THREAD]);
  await bench.json('memory', 'distil');
  expect(asked).toHaveLength(1);
  await bench.import([{ ...THREAD, id: 't8', hunk: '+requests.post(other)' }]);
  expect([asked.length, await checks()]).toEqual([2, []]);
});
