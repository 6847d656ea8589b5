import { bytesUnder, draft, finds } from '@precedent/testing';
import { scholar, shownIn, thread } from './scholar.js';
import { ON_THE_BUG, Workbench } from './workbench.js';

const bench = new Workbench();
const stored = () => bytesUnder(bench.env.PRECEDENT_HOME);

const LESSON = { text: 'The sum of items in cents feeds Zanzibar.' };
const citing = (call) =>
  finds(
    draft({ ...ON_THE_BUG, impact: `${LESSON.text} It will be wrong.`, citations: [shownIn(call)[0].label] }),
  );

test('forgetting a thread erases it, and the lesson in its words, from every file', async () => {
  bench.model.script = scholar({ lessons: { Zanzibar: LESSON }, review: citing });
  await bench.import([thread(1, 'Project Zanzibar needs cents.')]);
  expect((await bench.review()).findings[0].citations).toHaveLength(1);
  expect(stored()).toContain('zanzibar');

  expect((await bench.json('memory', 'forget', 't1')).alsoForgotten).toHaveLength(1);
  expect(stored()).not.toContain('zanzibar');
  expect(await bench.json('log')).toMatchObject([{ citing: 1, findings: [{ path: 'src/cart.ts' }] }]);
});

test('forgetting a rejection erases its reason from the reviews that gave it', async () => {
  bench.model.script = scholar({ review: () => finds(draft(ON_THE_BUG)) });
  const [{ id }] = (await bench.review()).findings;
  const { rejection } = await bench.json('feedback', id, 'reject', '--reason', 'Zanzibar.');
  expect((await bench.review()).withheld).toHaveLength(1);

  await bench.json('memory', 'forget', rejection.id);
  expect(stored()).not.toContain('zanzibar');
});

test('learn does not bring back what was forgotten', async () => {
  bench.repo.commit({ 'AGENTS.md': 'Project Zanzibar needs cents.\n' });
  await bench.json('learn', '--no-model');
  await bench.json('memory', 'forget', (await bench.json('memory', 'list'))[0].id);
  expect(await bench.json('learn', '--no-model')).toMatchObject({ added: 0 });
});

describe("an author's patterns", () => {
  const recently = (pr, author, days = pr) =>
    thread(pr, 'Use cents.', { author, createdAt: new Date(Date.now() - days * 86_400_000).toISOString() });
  const patterns = async () => (await bench.json('memory', 'people')).patterns;
  // Judged by what the review shows, so that a reminder served from the cache counts too.
  const reminded = async () => (await bench.review('--base', 'HEAD~1')).findings.length > 0;
  const reminding = ({ prompt }) =>
    prompt.includes('asked to be reminded') ? finds(draft(ON_THE_BUG)) : finds();
  beforeEach(() => {
    bench.model.script = scholar({
      lessons: { 'Use cents': { text: 'Keep money in cents.' } },
      review: reminding,
    });
    bench.repo.git('commit', '-qam', 'Change the loop', '--author', 'Newcomer <newcomer@example.com>');
  });

  test('need three different pull requests that are recent and their own', async () => {
    const again = { ...recently(2, 'newcomer'), id: 'again' };
    await bench.import([
      recently(1, 'newcomer'),
      recently(2, 'newcomer'),
      again,
      recently(3, 'newcomer', 200),
      recently(4, 'other'),
    ]);
    expect(await patterns()).toEqual([]);
    await bench.import([recently(5, 'Newcomer')]);
    expect(await patterns()).toMatchObject([
      { pullRequests: [{ pr: 1 }, { pr: 2 }, { pr: 5 }], optedIn: false },
    ]);
  });

  test('are for operators alone, and enter a review only while the author has opted in', async () => {
    await bench.import([1, 2, 3].map((pr) => recently(pr, 'newcomer')));
    for (const args of [
      ['playbook'],
      ['playbook', '--format', 'json'],
      ['memory', 'export'],
      ['memory', 'list', '--format', 'json'],
    ]) {
      expect((await bench.run(args)).stdout).not.toContain('newcomer');
    }
    expect((await bench.run(['playbook', '--people'])).stdout).toContain('`newcomer`: Keep money in cents.');

    expect(await reminded()).toBe(false);
    await bench.json('memory', 'people', '--opt-in', 'newcomer');
    expect(await reminded()).toBe(true);
    await bench.json('memory', 'people', '--opt-out', '@Newcomer');
    expect(await reminded()).toBe(false);
  });

  test('go with all else that is held about the person, in every scope', async () => {
    const comments = [
      { author: 'newcomer', body: 'I was off sick in Zanzibar.' },
      { author: 'maintainer', body: 'Get well, @newcomer.' },
    ];
    await bench.import([1, 2, 3].map((pr) => recently(pr, 'newcomer')));
    await bench.import(
      [thread(7, '', { comments }), thread(8, '', { comments: comments.slice(0, 1) })],
      '--scope',
      'other',
    );
    await bench.json('memory', 'people', '--opt-in', 'newcomer');
    bench.repo.git('config', 'user.name', 'Newcomer');
    bench.model.script = scholar({ review: () => finds(draft(ON_THE_BUG)) });
    await bench.json('feedback', (await bench.review('--base', 'HEAD~1')).findings[0].id, 'reject');
    await bench.review('--base', 'HEAD~1');

    await bench.json('memory', 'forget', '--person', 'newcomer');
    expect(stored()).not.toMatch(/newcomer|zanzibar/);
    expect(await bench.json('memory', 'list', '--scope', 'other')).toMatchObject([
      { text: 'maintainer: Get well, somebody.' },
    ]);
    expect(await bench.json('memory', 'list', '--kind', 'rule')).toHaveLength(1);
    expect((await bench.review('--base', 'HEAD~1')).withheld).toHaveLength(1);
  });
});
