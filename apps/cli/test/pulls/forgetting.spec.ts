import { bytesUnder, startFakeGitHub } from '@precedent/testing';
import { Installation } from './installation.js';
import { calling, pedant } from './team.js';

const bench = new Installation(startFakeGitHub);

test("what was forgotten does not come back from a pull request's comments with the next push", async () => {
  const there = ['--repo', bench.repository.url];
  const rule = await bench.json(
    'memory',
    'add',
    'Zanzibar is slow.',
    '--path',
    'src/charge.ts',
    '--no-model',
    ...there,
  );
  bench.model.script = pedant({ wording: { impact: 'Zanzibar can hang the worker.', citations: ['M1'] } });
  const pull = await bench.repository.open({ 'src/charge.ts': calling('charge') });
  const [{ id }] = (await bench.review(pull.url, '--post')).findings;

  await bench.json('memory', 'forget', rule.id, ...there);
  await pull.push({ 'notes.txt': 'Unrelated.\n' });
  bench.model.script = pedant();
  const asked = bench.model.calls.length;
  const next = await bench.review(pull.url, '--post');
  expect(next.pull.tracking.findings).toMatchObject([{ id, state: 'open' }]);
  expect(JSON.stringify(bench.model.calls.slice(asked))).not.toContain('Zanzibar');
  expect(bytesUnder(bench.env.PRECEDENT_HOME)).not.toContain('zanzibar');
});
