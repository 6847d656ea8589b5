import { withoutIgnoredCode } from './ignored-memories.js';

test('a rejection goes to the judge without the code of a file that has since been ignored', async () => {
  const doubt = (path) => ({
    rejected: {
      path,
      text: 'No timeout',
      reason: 'The proxy.',
      code: 'fetch(a)',
      around: { above: 'x', below: '' },
    },
  });
  const [hidden, kept] = await withoutIgnoredCode([doubt('private/a.ts'), doubt('src/a.ts')], async () => [
    'private/',
  ]);
  expect(hidden.rejected).toEqual({ path: 'private/a.ts', text: 'No timeout', reason: 'The proxy.' });
  expect(kept).toEqual(doubt('src/a.ts'));
});
