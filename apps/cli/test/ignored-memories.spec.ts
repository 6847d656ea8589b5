import { scholar, thread } from './scholar.js';
import { Workbench } from './workbench.js';

const bench = new Workbench({ '.precedent.yml': 'ignore: [private/]\n' });

test('distilling, relating, writing checks and asking send no stored code of an ignored file', async () => {
  bench.model.script = scholar({ lessons: { cents: { text: 'Amounts are integer cents.' } } });
  const rule = (text, path, hunk) => ({ kind: 'rule', text, path, hunk });
  await bench.import([
    thread(1, 'Use cents.'),
    thread(2, 'Use cents.', { path: 'private/a.ts', hunk: '+hidden(1);' }),
    thread(3, 'Integer cents:\n```suggestion\nhidden(2);\n```', { path: './private/a.ts', hunk: null }),
    rule('Refund amounts are integer cents.', 'private/b.ts', '+hidden(3);'),
    rule('Tax amounts are integer cents.', 'private', '+hidden(4);'),
  ]);
  await bench.json('playbook', '--ask', 'why integer cents?');

  const sent = (task) =>
    bench.model.calls
      .filter(({ system }) => system.includes(task))
      .map(({ prompt }) => prompt)
      .join();
  expect(sent('"lessons"')).toContain('items[i].cents');
  expect(sent('"relations"')).toContain('Refund amounts');
  expect(sent('"structural"')).toContain('items[i].cents');
  expect(sent('"statements"')).toContain('integer cents');
  expect(sent('')).not.toContain('hidden');
});
