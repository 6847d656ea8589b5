import { startFakeGitHub } from '@precedent/testing';
import { Installation } from '../pulls/installation.js';
import { calling, summarised } from '../pulls/team.js';
import { scholar, thread } from '../scholar.js';

const bench = new Installation(startFakeGitHub);

test('with no clone at hand, a check is tried on the host, and then comments on a pull request', async () => {
  const { scope } = await bench.json(
    'memory',
    'add',
    'Be kind.',
    '--no-model',
    '--repo',
    bench.repository.url,
  );
  bench.model.script = scholar({
    lessons: { signal: { text: 'Every fetch has a signal.' } },
    check: () => ({ rule: 'language: ts\npattern: fetch($URL)', fixed: '' }),
  });
  const body = 'Pass a signal:\n```suggestion\nawait fetch(url, { signal });\n```';
  const stdin = JSON.stringify(thread(7, body, { hunk: '+await fetch(url);' }));
  await bench.run(['memory', 'import', '-', '--scope', scope], { stdin, cwd: bench.env.PRECEDENT_HOME });
  const [{ id, check }] = await bench.json('memory', 'checks', '--scope', scope);
  expect(check).toMatchObject({
    status: 'waiting',
    reason: 'The repository has no file that it applies to.',
  });

  await bench.json('memory', 'check', 'enable', id, '--repo', bench.repository.url);
  const pull = await bench.repository.open({ 'src/charge.ts': calling('charge') });
  expect((await bench.run(['review', pull.url, '--post'])).status).toBe(0);
  expect((await summarised(pull)).findings).toMatchObject([
    { path: 'src/charge.ts', body: expect.stringContaining('Every fetch has a signal') },
  ]);
});
