import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tempDir } from '@precedent/testing';
import { Workbench } from '../workbench.js';

const bench = new Workbench({
  'src/old.ts': 'console.log(0);\n',
  'tools/a.ts': 'console.log(1);\n'.repeat(4),
});

const add = (check: string, ...flags: string[]) =>
  bench.run(['memory', 'add', 'Use the logger.', '--no-model', '--check', check, ...flags]);
const placesOf = ({ findings }) => findings.map(({ path, line }) => `${path}:${line}`);
const logs = (...names: string[]) =>
  names.map((name) => `function ${name}() {\n  console.log('${name}');\n}\n`).join('');

test("a person's check is active at once, keeps to its path and to changed lines, and can be switched", async () => {
  const file = join(tempDir(), 'no-console.yml');
  writeFileSync(
    file,
    '\uFEFF# Ours\r\nid: no-console\r\nlanguage: TypeScript\r\nrule:\r\n  pattern: console.log($$$A)\r\nfix: log.info($$$A)\r\n',
  );
  expect(await add(file, '--path', 'src/')).toMatchObject({ status: 0, stderr: '' });
  const [{ id }] = await bench.json('memory', 'check', 'list');
  expect((await bench.run(['memory', 'check', 'show', id])).stdout).toContain('# Ours\nid: no-console');
  expect((await bench.run(['memory', 'check', 'test', id])).stdout).toBe(
    'src/old.ts:1: console.log(0);\nMatches: 1. Files searched: 2.\n',
  );

  bench.repo.write({ 'src/old.ts': 'console.log(0);\nconsole.log(a, b);\n', 'tools/b.ts': logs('b') });
  const review = await bench.review('--no-model');
  expect([placesOf(review), review.findings[0].fix]).toEqual([['src/old.ts:2'], 'Write `log.info(a, b)`.']);

  await bench.json('memory', 'check', 'disable', id);
  expect(placesOf(await bench.review('--no-model'))).toEqual([]);
  await bench.json('memory', 'check', 'enable', id);
  const stdin =
    '--- a/src/x.tsx\n+++ b/src/x.tsx\n@@ -8,2 +8,3 @@\n   console.log(1);\n+  console.log(2);\n }\n';
  const patched = await bench.run(['review', '--diff', '-', '--no-model', '--format', 'json'], { stdin });
  expect(placesOf(JSON.parse(patched.stdout))).toEqual(['src/x.tsx:9']);
});

test('a mistake stores nothing, and a noisy check is taken with a warning', async () => {
  expect(await add('language: ts\nrule:\n  kind: cal')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Line 3'),
  });
  expect(await add('rules/gone.yml')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no file'),
  });
  expect(await bench.json('memory', 'list')).toEqual([]);
  expect(await add('console.log($$$)')).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('Matches: 5. Files searched: 3. The check is noisy'),
  });
});

test('a check that the team keeps rejecting turns itself off, and its lesson stays', async () => {
  await add('console.log($$$)');
  bench.repo.write({ 'src/new.ts': logs('a', 'b', 'c', 'd') });
  const [first, ...others] = (await bench.review('--no-model')).findings;
  const reject = ({ id }) => bench.run(['feedback', id, 'reject', '--reason', 'The output is wanted.']);

  await reject(first);
  expect((await bench.review('--no-model')).findings).toEqual(others);
  await reject(others[0]);
  expect((await reject(others[1])).stderr).toContain('is now off: 3 of its findings in a row were rejected');
  expect(await bench.review('--no-model')).toMatchObject({ findings: [], withheld: { length: 4 } });
  const lesson = await bench.json('memory', 'show', first.citations[0].memoryId);
  expect([lesson.status, lesson.history.at(-1).action]).toEqual(['active', 'check-disabled']);
});

test('a breach flags its file once however often it is reviewed, and the count follows a rename', async () => {
  const flagsOf = async (file) =>
    (await bench.review('--no-model')).impact.nodes.find(({ path }) => path === file).flags;
  await add('console.log($$$)');
  bench.repo.write({ 'src/new.ts': logs('a') });
  expect([await flagsOf('src/new.ts'), await flagsOf('src/new.ts')]).toEqual([0, 1]);
  bench.repo.write({ 'src/new.ts': logs('a', 'b') });
  expect(await flagsOf('src/new.ts')).toBe(1);

  bench.repo.commit({ 'src/new.ts': logs('a', 'b') });
  bench.repo.write({ 'src/new.ts': null, 'src/moved.ts': logs('a', 'b') });
  expect(await flagsOf('src/moved.ts')).toBe(2);
});

test('importing a row again keeps the check that a person has given its lesson', async () => {
  const row = { id: 'r1', text: 'Never call eval.', check: 'pattern: eval($$$)' };
  await bench.import([row], '--no-model');
  const [{ id }] = await bench.json('memory', 'check', 'list');
  await bench.json('memory', 'check', 'set', id, 'pattern: eval($A)');
  await bench.import([row], '--no-model');
  expect((await bench.json('memory', 'check', 'show', id)).check.rule).toBe('pattern: eval($A)');
});

test('a committed export gives an empty data folder its checks, and names one that is broken', async () => {
  await add('console.log($$$)');
  const exported = (await bench.run(['memory', 'export'])).stdout;
  const broken = JSON.stringify({ id: 'r2', text: 'No eval.', check: 'pattern: eval(' });
  bench.repo.commit({ '.precedent/memory.jsonl': `${exported}${broken}\n` });
  bench.repo.write({ 'src/new.ts': logs('a') });
  bench.env.PRECEDENT_HOME = tempDir();

  const review = await bench.review('--no-model');
  expect(placesOf(review)).toEqual(['src/new.ts:2']);
  expect(review.notices).toContainEqual(expect.stringContaining('The check of r2 was refused. Line 1'));
});
