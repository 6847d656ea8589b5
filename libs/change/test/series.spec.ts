import { TestRepo } from '@precedent/testing';
import { preparePatch, withoutIgnored } from '../src/index.js';

const token = (letter: string) => ['ghp', `k3Jd8Lq0Zx7Vb2Nm5Rt9Wy4Hs6Pc1Fg8Ae0${letter}`].join('_');
const prepare = (text: string) => preparePatch(Buffer.from(text));

describe('a secret that a series adds and then removes', () => {
  let repo: TestRepo;
  let id: string;
  beforeAll(() => {
    repo = new TestRepo({ 'a.ts': `a = "${token('a')}"\n` }).branch('work');
    repo.commit({ 'a.ts': `b = "${token('a')}"\n` });
    id = repo.commit({ 'b.ts': `\nkey = "${token('b')}"\n` }).slice(0, 7);
    repo.commit({ 'a.ts': 'c\n', 'b.ts': null });
  });

  test.each([
    ['format-patch --stdout main', () => id],
    ['log -p main..', () => id],
    ['log -p --reverse main..', () => id],
    ['format-patch --stdout --zero-commit main', () => '2 of 3'],
  ])('is reported with its commit, from git %s', async (command, commit) => {
    const patch = await prepare(repo.git(...command.split(' ')));
    expect(patch.commitSecrets).toMatchObject([{ commit: commit(), path: 'b.ts', line: 2 }]);
    expect(JSON.stringify(patch)).not.toContain(token(''));
  });
});

test.each(['--find-renames', '--no-renames'])(
  'a file moved out of an ignored path has no text in git show %s',
  async (flag) => {
    const text = 'private one\nprivate two\nprivate three\n';
    const repo = new TestRepo({ 'secrets/a': text });
    repo.commit({ 'secrets/a': null, 'moved.txt': `${text}more\n`, 'open.txt': 'open\n' });
    const files = withoutIgnored((await prepare(repo.git('show', flag))).files, { ignore: ['secrets/'] });
    expect(JSON.stringify(files)).not.toContain('private');
    expect(files.slice(0, 2).map(({ path, excluded }) => [path, excluded?.status])).toEqual([
      ['moved.txt', 'failed'],
      ['open.txt', undefined],
    ]);
  },
);

test('a script that git shows as binary needed a review, and an image did not', async () => {
  const repo = new TestRepo({ a: 'a\n' });
  repo.commit({ 'deploy.ps1': Buffer.from('\uFEFFrm *\n', 'utf16le'), 'logo.png': Buffer.alloc(9) });
  const { files } = await prepare(repo.git('show'));
  expect(files.map(({ excluded }) => excluded?.status)).toEqual(['failed', 'skipped']);
});
