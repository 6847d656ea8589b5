import { eventually, startFakeGitHub } from '@precedent/testing';
import { Installation } from './installation.js';
import { calling } from './team.js';

const bench = new Installation(startFakeGitHub);
const RETRY = `export async function retry(work, times) {
  for (let n = 1; n < times; n++) await work().catch(() => sleep(n * 100));
  return work();
}
`;

test.each([
  ['a URL', () => bench.json('learn', '--repo', bench.repository.url, '--no-model')],
  [
    'a comment',
    async () => {
      await bench.serve({ ANTHROPIC_API_KEY: undefined, ANTHROPIC_BASE_URL: undefined });
      const draft = await bench.repository.open({ 'src/charge.ts': calling('charge') }, { draft: true });
      await draft.comment('maintainer', '@precedent learn');
      await eventually(async () => expect(await bench.memories()).toHaveLength(1));
      await bench.stop();
    },
  ],
])('history learned from %s is cited on a pull request', async (_, learn) => {
  await bench.repository.commit({ 'src/retry.ts': RETRY }, 'Retry charges');
  const revert = await bench.repository.commit(
    { 'src/retry.ts': null },
    'revert: Retry charges\n\nIt charged twice.',
  );
  await learn();
  const pull = await bench.repository.open({ 'src/again.ts': RETRY.replaceAll('work', 'task') });
  expect((await bench.review(pull.url, '--no-model')).findings).toMatchObject([
    {
      source: 'history',
      impact: expect.stringContaining('It charged twice.'),
      citations: [{ url: `${bench.repository.url}/commit/${revert}` }],
    },
  ]);
});
