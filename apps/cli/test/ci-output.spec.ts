import { draft, finds, runScript } from '@precedent/testing';
import { Workbench } from './workbench.js';

const bench = new Workbench();
const COMMAND = /^\s*::|##\w*\[/m;
const [path, quote] = ['##[error]a.txt', 'echo ##vso[task.complete] ##teamcity[message]'];
// Wrapping puts one of these at the start of a line.
const fix = `Quote it.\n::stop-commands::x\n${'::add-mask::y '.repeat(20)}`.trim();
const finding = { path, quote, fix, title: '::error::Broken', suggestion: '::warning::z' };

test('no format of a review holds a command for a CI runner, and JSON keeps its values', async () => {
  bench.repo.write({ [path]: `${quote}\n` });
  bench.model.script = () => finds(draft({ ...finding, line: 1 }));
  const printed = {};
  for (const format of ['text', 'markdown', 'json', 'sarif']) {
    const { stdout, stderr } = await bench.run(['review', '--depth', 'fast', '--format', format]);
    expect(stdout).toContain('stop-commands');
    expect(stdout + stderr).not.toMatch(COMMAND);
    printed[format] = stdout;
  }

  expect(JSON.parse(printed.json).findings).toMatchObject([
    { path, title: finding.title, excerpt: [{ text: quote }] },
  ]);
  expect(JSON.stringify(JSON.parse(printed.sarif))).toContain(finding.title);
});

test('nor does a memory, an error or a usage error', async () => {
  await bench.json('memory', 'add', `${quote} ${fix}`);
  for (const args of [['memory', 'list'], ['review', '--base', path], [`--${path}\n::error::`]]) {
    const { stdout, stderr } = await bench.run(args);
    expect(stdout + stderr).toMatch(/error|task\.complete/);
    expect(stdout + stderr).not.toMatch(COMMAND);
  }
  const { stdout } = await bench.run(['memory', 'export']);
  expect(stdout).not.toMatch(COMMAND);
  expect(JSON.parse(stdout).text).toContain(quote);
  const { citations } = await bench.json('playbook', '--ask', quote, '--no-model');
  expect(citations[0].quote).toContain(quote);
});

test('nor does a log', async () => {
  const script = runScript(`(await import('@precedent/telemetry')).log.warn({ scope: '${path}' }, 'A');`);
  await script.exited;

  expect(script.stderr).not.toMatch(COMMAND);
  expect(JSON.parse(script.stderr).scope).toBe(path);
});
