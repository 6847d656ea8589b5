import { beforeAll, describe, expect, it } from '@jest/globals';
import { BlameFile, ListTree, ReadBlobs, ReadCommits, ReadFile, SearchCode } from '@precedent/contracts';
import { TestRepo } from '@precedent/testing';
import { edits, numbered, refusal, TOKEN, useGateway } from './harness.js';

const gateway = useGateway();
const config = { '.precedent.yml': 'ignore: [.env, secrets/, dist/]\n' };
const LICENCE = numbered(12, '// Licensed under the terms in paragraph');

describe('the text of an ignored file', () => {
  let read: Awaited<ReturnType<typeof gateway.read>>;
  let repo: TestRepo;
  const arrivals = [
    'moved.txt',
    'moved-and-edited.txt',
    'copied.txt',
    'copied-and-edited.txt',
    'overwritten.txt',
    'by-way-of-a-commit.txt',
  ];

  beforeAll(async () => {
    repo = new TestRepo({
      ...config,
      '.env': 'private = 1\n',
      'secrets/a': numbered(9, 'private apples'),
      'secrets/b': numbered(9, 'private berries'),
      'secrets/c': numbered(9, 'private cherries'),
      'secrets/d': numbered(9, 'private dates'),
      'overwritten.txt': 'open\n',
      'src/page.html': numbered(9, 'open page'),
      'dist/page.html': numbered(9, 'open page'),
      'src/one.go': `${LICENCE}package shop\n`,
      'dist/doc.go': `${LICENCE}package built\n`,
    });
    repo.branch('work').commit({ 'secrets/e': numbered(9, 'private elder') });
    repo.commit({
      '.env': `private = 2\nkey = ${TOKEN}\n`,
      'secrets/a': null,
      'moved.txt': numbered(9, 'private apples'),
      'secrets/b': null,
      'moved-and-edited.txt': numbered(10, 'private berries'),
      'copied.txt': numbered(9, 'private cherries'),
      'copied-and-edited.txt': numbered(10, 'private dates'),
      'overwritten.txt': 'private = 1\n',
      'secrets/e': null,
      'by-way-of-a-commit.txt': numbered(9, 'private elder'),
      'src/other.html': numbered(9, 'open page'),
      'src/two.go': `${LICENCE}package shop\nvar a = 1\n`,
    });
    read = await gateway.read(await gateway.open(repo, { base: 'main' }), true);
  });

  it('is not in the change, though a secret in it is reported', () => {
    expect(JSON.stringify(read)).not.toContain('private');
    expect(read.files['.env'].secrets).toMatchObject([{ line: 2 }]);
  });

  it('leaves a file that it was moved or copied to unreviewed, unless nothing changed', () => {
    expect(arrivals.map((path) => read.files[path].excluded?.status)).toEqual([
      'skipped',
      ...Array(5).fill('failed'),
    ]);
  });

  it('hides no file that is as much like one that is not ignored', () => {
    expect([edits(read.files['src/other.html']).length, edits(read.files['src/two.go']).length]).toEqual([
      9, 14,
    ]);
  });

  it.each(['.env', './secrets//c', ...arrivals])('cannot be read or blamed at %s', async (path) => {
    const { change } = read;
    const refused = refusal('invalid-input', /ignored/);
    await expect(gateway.ask(ReadFile, { change, path })).rejects.toMatchObject(refused);
    await expect(gateway.ask(BlameFile, { change, path, startLine: 1, endLine: 1 })).rejects.toMatchObject(
      refused,
    );
  });

  it('cannot be searched', async () => {
    const found = await gateway.ask(SearchCode, { change: read.change, text: 'private', limit: 9 });
    expect(found).toEqual({ matches: [], truncated: false, unseen: [expect.stringMatching(/ignores/)] });
  });

  it.each(['base', 'head'] as const)('cannot be had by its id at %s', async (at) => {
    const { change } = read;
    const { files } = await gateway.ask(ListTree, { change, at });
    const { blobs } = await gateway.ask(ReadBlobs, { change, blobs: files.map(({ blob }) => blob) });
    expect(files.find(({ path }) => path === '.env')?.ignored).toBe(true);
    expect(JSON.stringify(blobs)).toContain('open page');
    expect(JSON.stringify(blobs)).not.toContain('private');
  });

  it('is not in the history', async () => {
    const change = await gateway.open(repo, { base: 'HEAD' });
    const commits = [{ id: repo.git('rev-parse', 'HEAD').trim(), paths: ['.env', 'moved-and-edited.txt'] }];
    const past = await gateway.ask(ReadCommits, { change, commits, blame: false });
    expect(past.commits[0].files.map(({ hunks }) => hunks)).toEqual([[], []]);
  });
});

it('keeps to the ignore list of a config that is otherwise broken', async () => {
  const { outline } = await gateway.between(
    { '.precedent.yml': 'ignore:\n  - .env\n  - *.pem\nminSeverty: major\n' },
    { '.precedent.yml': null },
  );
  expect(outline.config.ignore).toEqual(['.env', '*.pem']);
});

it('keeps back the changed files that a change adds to ignore, and no others', async () => {
  const { change, files } = await gateway.between(
    { 'src/caller.ts': 'word(1);\n', 'src/edited.ts': 'word(2);\n', 'src/gone.ts': 'word(3);\n' },
    { '.precedent.yml': "ignore: ['**']\n", 'src/edited.ts': 'word(4);\n', 'src/gone.ts': null },
  );
  expect(Object.values(files).map(({ excluded }) => excluded?.status)).toEqual([
    undefined,
    'failed',
    'failed',
  ]);
  const { matches } = await gateway.ask(SearchCode, { change, text: 'word', limit: 9 });
  expect(matches.map(({ path }) => path)).toEqual(['src/caller.ts']);
});
