import { inTurn } from '@precedent/testing';
import { isDistilling, scholar, shownIn, thread } from './scholar.js';
import { Workbench } from './workbench.js';

const bench = new Workbench();

const CENTS = {
  title: 'Integer cents',
  text: 'The sum of items is kept in integer cents.',
  reason: 'Floats drift.',
};
const NO_FLOATS = { text: 'Keep the sum of items in cents, never a float.' };
const DECIMAL = { kind: 'decision', text: 'The sum of items is kept as a Decimal, not in cents.' };
const money = scholar({
  lessons: { 'Use cents': CENTS, 'No floats': NO_FLOATS, 'Decimal now': DECIMAL },
  relate: (one, other) => (one.includes('Decimal') === other.includes('Decimal') ? 'same' : 'contradicts'),
});

const lessons = async () =>
  (await bench.json('memory', 'list')).filter(({ kind }) => kind !== 'thread' && kind !== 'document');
const recalled = async () => (await bench.review('--no-model')).precedents.map(({ label }) => label);

test('twins merge into one lesson that cites both threads, and importing again calls no model', async () => {
  bench.model.script = money;
  const rows = [thread(1, 'Use cents.'), thread(2, 'No floats, please.'), thread(3, 'Thanks!')];
  expect((await bench.import(rows)).stderr).toContain('2 learned, 1 merged');

  expect(await lessons()).toMatchObject([
    {
      ...CENTS,
      createdAt: '2025-01-01T00:00:00.000Z',
      evidence: [1, 2].map((pr) => ({ pr, url: rows[pr - 1].url, path: 'src/cart.ts' })),
      history: [{ action: 'added', by: 'claude-sonnet-5-5' }, { action: 'confirmed' }],
    },
  ]);
  expect(await recalled()).toEqual(expect.arrayContaining(['Integer cents (#1)']));
  expect(await recalled()).not.toContain('Use cents. (#1)');

  const calls = bench.model.calls.length;
  expect((await bench.import(rows)).stdout).toContain('3 unchanged');
  expect(bench.model.calls).toHaveLength(calls);
});

test.each([
  ['in order', [1, 9]],
  ['out of order', [9, 1]],
])('the newer of two rival decisions stands when they arrive %s', async (_, order) => {
  bench.model.script = money;
  for (const pr of order) await bench.import([thread(pr, pr === 1 ? 'Use cents.' : 'Decimal now.')]);

  const [newer, older] = await lessons();
  expect([newer, older]).toMatchObject([
    { text: DECIMAL.text, status: 'active' },
    { text: CENTS.text, status: 'superseded', replacedBy: newer.id },
  ]);
  expect(await recalled()).toEqual([`${DECIMAL.text} (#9)`]);
  expect((await bench.run(['playbook'])).stdout).toMatch(
    /## Decisions[^]*Decimal[^]*## Superseded[^]*Integer cents/,
  );
});

test('a team can change its mind back', async () => {
  bench.model.script = money;
  for (const row of [thread(1, 'Use cents.'), thread(2, 'Decimal now.'), thread(3, 'Use cents after all.')])
    await bench.import([row]);
  expect((await lessons()).map(({ text, status }) => [text, status])).toEqual([
    [DECIMAL.text, 'superseded'],
    [CENTS.text, 'active'],
  ]);
});

test('material is searchable with no model, and a distillation that broke off resumes where it stopped', async () => {
  await bench.import(
    Array.from({ length: 32 }, (_, n) => thread(n + 1, `Use cents, ${n}.`, { createdAt: '2025-01-01' })),
    '--no-model',
  );
  expect([bench.model.calls, (await recalled()).length > 0]).toEqual([[], true]);

  bench.model.script = inTurn({ answer: { lessons: [] } }, { answer: 'I would rather not.' });
  const broken = await bench.run(['memory', 'distil']);
  expect([broken.status, broken.stderr]).toEqual([3, expect.stringContaining('Still to be distilled: 16.')]);

  bench.model.script = money;
  expect(await bench.json('memory', 'distil')).toMatchObject({ left: 0, learned: 1 });
  expect(shownIn(bench.model.calls[2])).toHaveLength(16);
});

test('a run stops at its budget', async () => {
  bench.model.script = money;
  const { status, stderr } = await bench.import([thread(1, 'Use cents.')], '--budget', '0.001');
  expect([status, stderr, bench.model.calls]).toEqual([
    0,
    expect.stringContaining('budget for one run is spent'),
    [],
  ]);
});

test("the model gets the team's mission and no names, and cannot invent a source or a path", async () => {
  await bench.run(['memory', 'mission', '--file', '-'], { stdin: 'Keep only what concerns money.\r\n' });
  const lesson = { kind: 'rule', title: 'A rule', reason: null };
  bench.model.script = () => ({
    answer: {
      lessons: [
        { ...lesson, sources: ['M7'], text: 'From nowhere.', path: null },
        { ...lesson, sources: ['M1'], text: 'From the thread.', path: 'elsewhere/' },
      ],
    },
  });
  const comments = [
    { author: 'maintainer', body: '@newcomer use cents.' },
    { author: 'newcomer', body: 'Done.' },
  ];
  await bench.import([thread(1, '', { author: 'newcomer', comments })]);

  const { prompt } = bench.model.calls.find(isDistilling);
  expect(prompt).toContain('Keep only what concerns money.');
  expect(prompt).not.toMatch(/maintainer|newcomer/);
  expect((await lessons()).map(({ text, path }) => [text, path])).toEqual([['From the thread.', undefined]]);
});

test('a rule retires when its document drops it, and returns with it', async () => {
  bench.model.script = money;
  const guide = (rule) => ({
    'ARCHITECTURE.md': `# Guide\n\n## Money\n\n${rule}\n\n## Tests\n\nRun them.\n`,
  });
  const learnFrom = (files) => {
    bench.repo.commit(files);
    return bench.json('learn');
  };

  expect(await learnFrom(guide('Use cents.'))).toMatchObject({ documents: ['ARCHITECTURE.md'], added: 2 });
  expect(await bench.json('learn')).toMatchObject({ added: 0, unchanged: 2, retired: 0 });
  expect(await lessons()).toMatchObject([{ status: 'active', evidence: [{ path: 'ARCHITECTURE.md' }] }]);

  expect(await learnFrom(guide('Anything goes.'))).toMatchObject({ added: 1, unchanged: 1, retired: 1 });
  expect((await lessons())[0].history.at(-1)).toMatchObject({
    action: 'retired',
    reason: 'Its source no longer says it.',
  });

  await learnFrom(guide('Use cents.'));
  expect(await lessons()).toMatchObject([{ status: 'active' }]);

  bench.repo.git('rm', '-q', 'ARCHITECTURE.md');
  expect(await learnFrom({})).toMatchObject({ documents: [], retired: 2 });
  expect(await lessons()).toMatchObject([{ status: 'retired' }]);
});

test('a lesson retires when its thread no longer says it', async () => {
  bench.model.script = money;
  for (const body of ['Use cents.', 'Never mind.']) await bench.import([thread(1, body)]);
  expect(await lessons()).toMatchObject([{ status: 'retired' }]);
});

test('learn retires a lesson whose folder is gone', async () => {
  bench.repo.git('checkout', '-q', 'main');
  bench.repo.commit({ 'legacy/tax.ts': 'export const RATE = 1.2;\n' });
  await bench.json('memory', 'add', 'Rates are constants.', '--path', 'legacy/');
  bench.repo.git('rm', '-qr', 'legacy');
  bench.repo.commit({});
  expect((await bench.json('learn', '--no-model')).outdated).toEqual({ retired: 1, moved: 0, restored: 0 });
});

test('a section is as old as its own lines', async () => {
  bench.repo
    .write({ 'AGENTS.md': '# Money\n\nUse cents.\n\n# Tests\n\nRun thme.\n' })
    .git('add', 'AGENTS.md');
  bench.repo.git('commit', '-qm', 'Guide', '--date', '2020-01-01T00:00:00Z');
  bench.repo.commit({ 'AGENTS.md': '# Money\n\nUse cents.\n\n# Tests\n\nRun them.\n' });
  await bench.json('learn', '--no-model');
  const [mended, untouched] = await bench.json('memory', 'list');
  expect([mended.text, untouched.createdAt]).toEqual(['Run them.', '2020-01-01T00:00:00.000Z']);
});
