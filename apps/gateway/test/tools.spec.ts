import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from '@jest/globals';
import { BlameFile, LIMITS, ReadFile, SearchCode, type ChangeRef } from '@precedent/contracts';
import { TestRepo } from '@precedent/testing';
import { numbered, refusal, TOKEN, useGateway } from './harness.js';

const gateway = useGateway();
const PASSWORD = 'x7Kp' + '2mQv9LrT4wZs';
let change: ChangeRef;

beforeAll(async () => {
  const repo = new TestRepo({
    'src/cart.ts': 'total(a.b)\nsum\n',
    'src/deep/tax.py': 'total(a.b)\r\n',
    'app/[id]/page.ts': 'total(a+b)\n',
    'env.sh': `export A=${TOKEN}\nexport B=${TOKEN}\n`,
    'db.py': `password = "${PASSWORD}"\n`,
    'long.txt': `${'x'.repeat(5000)}needle${'y'.repeat(5000)}\n`,
    'image.png': '\0\u0001total',
    'huge.txt': numbered(LIMITS.fileBytes / 8),
    'gone.txt': 'total\n',
    empty: '',
  });
  symlinkSync('src', join(repo.dir, 'link'));
  repo.commit(
    { 'src/cart.ts': 'total(a.b)\n--flag\n', 'gone.txt': null, 'db.py': `use("${PASSWORD}")\n` },
    'Add a flag',
  );
  change = await gateway.open(repo.write({ 'src/cart.ts': 'uncommitted\n' }), { base: 'HEAD^' });
});

describe('reading a file', () => {
  const read = async (path: string) => (await gateway.ask(ReadFile, { change, path })).lines;

  it('gives it as it is at head', async () => {
    expect(await read('./src//cart.ts')).toEqual(['total(a.b)', '--flag']);
    expect(await read('app/[id]/page.ts')).toEqual(['total(a+b)']);
    expect(await read('empty')).toEqual([]);
  });

  it('redacts it, also where only the earlier version shows what is secret', async () => {
    expect(await read('env.sh')).toEqual([
      expect.stringMatching(/A=\[REDACTED/),
      expect.stringMatching(/B=\[REDACTED/),
    ]);
    expect(await read('db.py')).toEqual([expect.stringMatching(/^use\("\[REDACTED:.+\]"\)$/)]);
  });

  it.each([
    ['gone.txt', 'not-found', /no file "gone.txt"/],
    ['src', 'not-found', /no file/],
    ['src/*.ts', 'not-found', /no file/],
    ['.git/config', 'not-found', /no file/],
    ['link/cart.ts', 'not-found', /no file/],
    ['link', 'invalid-input', /symbolic link/],
    ['image.png', 'invalid-input', /binary/],
    ['huge.txt', 'too-large', /1 MiB/],
    ['src/../../outside', 'invalid-input', /not in the repository/],
    ['/src/cart.ts', 'invalid-input', /not in the repository/],
  ])('refuses %s', async (path, code, message) => {
    await expect(read(path)).rejects.toMatchObject(refusal(code, message));
  });
});

describe('blaming a file', () => {
  const blame = (startLine: number, endLine: number) =>
    gateway.ask(BlameFile, { change, path: 'src/cart.ts', startLine, endLine });

  it('stops at the end of the file', async () => {
    expect((await blame(1, 99)).blame).toMatchObject([
      { startLine: 1, endLine: 1, summary: 'Start' },
      { startLine: 2, endLine: 2, summary: 'Add a flag' },
    ]);
  });

  it.each([
    [3, 4],
    [2, 1],
  ])('refuses lines %i to %i', async (startLine, endLine) => {
    await expect(blame(startLine, endLine)).rejects.toMatchObject(refusal('invalid-input', /ends at line 2/));
  });
});

describe('searching', () => {
  const search = (text: string, within?: string, limit = 10) =>
    gateway.ask(SearchCode, { change, text, within, limit });

  it.each([
    ['a.b', undefined, ['src/cart.ts:1', 'src/deep/tax.py:1']],
    ['--flag', '', ['src/cart.ts:2']],
    ['total', './', ['app/[id]/page.ts:1', 'src/cart.ts:1', 'src/deep/tax.py:1']],
    ['total', 'src/deep/', ['src/deep/tax.py:1']],
    ['total', 'src/cart.ts', ['src/cart.ts:1']],
    ['total', '*.py', ['src/deep/tax.py:1']],
    ['total', 'app/[id]', ['app/[id]/page.ts:1']],
    ['total', ':(exclude)src', []],
    ['TOTAL', undefined, []],
    ['uncommitted', undefined, []],
  ])('for %j within %j finds %j', async (text, within, places) => {
    expect((await search(text, within)).matches.map(({ path, line }) => `${path}:${line}`)).toEqual(places);
  });

  it('says that it was truncated only when there is more', async () => {
    expect(await search('total', undefined, 2)).toMatchObject({ matches: { length: 2 }, truncated: true });
    expect(await search('total', undefined, 3)).toMatchObject({ matches: { length: 3 }, truncated: false });
  });

  it('keeps the part of a long line that matched', async () => {
    expect((await search('needle')).matches[0].text).toMatch(/^…x{150}needley{150}…$/);
  });

  it('cannot confirm a guess at a secret', async () => {
    for (const guess of [TOKEN, TOKEN.slice(0, 8), `A=${TOKEN[0]}`]) {
      expect(await search(guess, undefined, 1)).toEqual(await search('absent', undefined, 1));
    }
    expect((await search('export A')).matches[0].text).toMatch(/^export A=\[REDACTED/);
  });

  it('takes one line at a time', async () => {
    await expect(search('total\nsum')).rejects.toMatchObject(refusal('invalid-input', /one line/));
  });
});
