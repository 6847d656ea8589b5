import { randomBytes } from 'node:crypto';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { runScript, tempDir, TestProcess } from '@precedent/testing';
import { Workbench } from '../workbench.js';
import { fill, raw } from './stores.js';

const bench = new Workbench();
const source = (path) => JSON.stringify(new URL(`../../src/${path}`, import.meta.url).href);

/** Runs what `npm test` has built, with no room in any file: those of the data folder, and those in TMPDIR. */
async function onFullDisk(args: string) {
  const main = fileURLToPath(new URL('../../dist/bundle/main.js', import.meta.url));
  const line = `precedent() { "$0" "$main" "$@"; }; main=$1; ulimit -f 0; ${args}`;
  const shell = new TestProcess('sh', ['-c', line, process.execPath, main], bench.env);
  await shell.exited;
  return shell;
}

test('on a full disk, the records can be read and backed up, and a write says what is wrong', async () => {
  // Larger than what SQLite keeps of a temporary table in memory.
  await fill(bench.env, [raw('large', ['a'], randomBytes(3_000_000).toString('base64'))]);
  await bench.json('memory', 'add', 'Money is counted in cents.', '--scope', 'team');
  const { stdout, stderr } = await onFullDisk(
    'precedent backup - | gunzip | grep -c "counted in cents"; precedent memory export --scope team; precedent memory add More.',
  );

  expect(stdout).toMatch(/^[1-9]\n\{.*counted in cents/);
  expect(stderr).toMatch(/^note: Backed up .*\nerror: The disk that holds .* is full.*\n$/);
});

test("a backup removes what a killed one left, and neither a running one's file nor another program's", async () => {
  await fill(bench.env, [raw('reviews', ['a'], 'text')]);
  const dir = tempDir();
  const stuck = runScript(`
    const { writeWhole } = await import(${source('commands/backup/partial-file.ts')});
    await writeWhole({ cleanUps: new Set() }, ${JSON.stringify(join(dir, 'monday.backup'))}, () => {
      console.log('writing');
      return new Promise(() => process.stdin.resume());
    });`);
  await stuck.printed('writing');
  writeFileSync(join(dir, '.profile.0123abcd.partial'), 'A download.');
  const before = readdirSync(dir);
  const backUp = () => bench.json('backup', join(dir, 'tuesday.backup'));

  await backUp();
  expect(readdirSync(dir)).toEqual([...before, 'tuesday.backup']);
  await stuck.kill('SIGKILL');
  await backUp();
  expect(readdirSync(dir)).toEqual(['.profile.0123abcd.partial', 'tuesday.backup']);
});
