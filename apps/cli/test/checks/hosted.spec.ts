import { Settings } from '@precedent/config';
import { ingest } from '@precedent/ingest';
import { startServer } from '@precedent/service';
import { finds, reviewer, startFakeGitHub } from '@precedent/testing';
import { LOCAL_SERVICES } from '../../src/local-services.js';
import { Installation } from '../pulls/installation.js';
import { asOf, calling, summarised, WITH_SIGNAL } from '../pulls/team.js';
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

test("a check's finding stays open while the graph service is down, and is fixed once that is back", async () => {
  const repo = ['--repo', bench.repository.url];
  await bench.json('memory', 'add', 'Pass a signal.', '--no-model', '--check', 'fetch($URL)', ...repo);
  bench.model.script = reviewer(finds());
  const pull = await bench.repository.open({ 'src/charge.ts': calling('charge') });
  await bench.review(pull.url, '--post');
  const { findings } = await summarised(pull);
  expect(findings).toHaveLength(1);

  const services = [...LOCAL_SERVICES.filter(({ name }) => name !== 'graph'), ingest];
  const server = await startServer(services, new Settings(bench.env), { port: 0 });
  try {
    await bench.repository.sendWebhooksTo(`${server.http.url}/webhooks/github`);
    const head = await pull.push({ 'src/charge.ts': calling('charge', WITH_SIGNAL) });
    const meanwhile = await summarised(pull, asOf(head));
    expect(meanwhile.summary).toContain('checks did not run');
    expect(meanwhile.findings).toEqual(findings);
    expect(meanwhile.summary).not.toMatch(/fixed/i);
  } finally {
    await server.close();
  }

  await bench.review(pull.url, '--post');
  expect((await summarised(pull)).summary).toMatch(/fixed/i);
});
