import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { DescribeChange, LIMITS } from '@precedent/contracts';
import { tempDir, TestRepo } from '@precedent/testing';
import { cloneOf, edits, refusal, TOKEN, useGateway } from './harness.js';

const gateway = useGateway();

/** `topic` has two commits, and `main` has moved on since it branched. */
function branched() {
  const repo = new TestRepo();
  const fork = repo.commit({ 'a.txt': 'a\n' }, 'Start');
  repo.commit({ 'later.txt': 'later\n' });
  repo.git('checkout', '--quiet', '-b', 'topic', fork);
  repo.commit({ 'a.txt': 'b\n' }, 'Add the cart\n\nShoppers asked for it.');
  const head = repo.commit({ 'c.txt': 'c\n' }, 'Fix a typo');
  return { repo, fork, head };
}

describe('opening a branch', () => {
  const { repo, fork, head } = branched();

  it.each([{ base: 'main' }, { head: 'topic' }, { base: 'main', head: 'topic' }, { base: ':/Start' }])(
    'pins it against its merge base, given %j',
    async (refs) => {
      expect(await gateway.open(repo, refs)).toEqual({ kind: 'git', repo: repo.dir, base: fork, head });
    },
  );

  it('does not move when the branch does', async () => {
    const { repo } = branched();
    const change = await gateway.open(repo, { base: 'main' });
    repo.commit({ 'd.txt': 'd\n' });
    expect((await gateway.read(change)).paths).toEqual(['a.txt', 'c.txt']);
  });

  it("takes the remote's default branch before main", async () => {
    const clone = cloneOf(repo);
    clone.git('branch', 'main', 'origin/main');
    expect(await gateway.open(clone, { head: 'topic' })).toMatchObject({ base: head });
  });

  it('falls back to master, and asks for a base when there is no default branch', async () => {
    const { repo, fork } = branched();
    repo.git('branch', '--move', 'main', 'master');
    expect(await gateway.open(repo, { head: 'topic' })).toMatchObject({ base: fork });
    repo.git('branch', '--move', 'master', 'stable');
    await expect(gateway.open(repo, { head: 'topic' })).rejects.toMatchObject(
      refusal('invalid-input', /no default branch.*--base/),
    );
  });

  it.each([`${fork}^`, `${fork}~1`, '4b825dc642cb6eb9a060e54bf8d69288fbee4904'])(
    'reviews a root commit from the base %#',
    async (base) => {
      const { outline, files } = await gateway.read(await gateway.open(repo, { base, head: fork }), true);
      expect(outline.title).toBe('Start');
      expect(files['a.txt']).toMatchObject({ change: 'added', lines: ['a'] });
    },
  );

  it('reads a bare repository, which has no work in progress', async () => {
    const bare = cloneOf(repo, '--bare');
    expect((await gateway.read(await gateway.open(bare, { base: 'main' }))).paths).toEqual([
      'a.txt',
      'c.txt',
    ]);
    await expect(gateway.open(bare)).rejects.toMatchObject(refusal('invalid-input', /no working tree/));
  });

  it('reads a repository that uses SHA-256', async () => {
    const repo = new TestRepo();
    rmSync(join(repo.dir, '.git'), { recursive: true });
    repo.git('init', '--quiet', '--object-format=sha256');
    repo.git('config', 'user.name', 'Test Author');
    repo.git('config', 'user.email', 'author@example.com');
    repo.commit({ 'a.txt': 'a\n' });
    expect(edits((await gateway.lastCommit(repo)).files['a.txt'])).toEqual(['+a']);
    expect(edits((await gateway.workInProgress(repo.write({ 'a.txt': 'b\n' }))).files['a.txt'])).toEqual([
      '-a',
      '+b',
    ]);
  });

  it('reads a repository whose folder has an odd name', async () => {
    const dir = join(tempDir(), 'a:b "c" \\ é');
    repo.git('clone', '--quiet', '.', dir);
    expect((await gateway.lastCommit({ dir })).paths).toEqual(['c.txt']);
  });
});

describe('a ref that cannot be used', () => {
  const { repo } = branched();

  it.each([
    'nope',
    '',
    '--all',
    '-h',
    '^main',
    'main\ntopic',
    'HEAD:a.txt',
    'HEAD~9',
    '@{upstream}',
    'f'.repeat(40),
  ])('is refused in one line: %j', async (ref) => {
    for (const side of ['base', 'head']) {
      await expect(gateway.open(repo, { [side]: ref })).rejects.toMatchObject(
        refusal('invalid-input', new RegExp(`^--${side} .* names no commit[^\\n]*$`)),
      );
    }
  });

  it('gets advice when it is a range, or is only on the remote', async () => {
    await expect(gateway.open(repo, { base: 'main..topic' })).rejects.toThrow(/ends of a range/);
    await expect(gateway.open(cloneOf(repo), { base: 'main' })).rejects.toThrow('Did you mean origin/main?');
  });

  it('is refused when it shares no history', async () => {
    const { repo } = branched();
    repo.git('checkout', '--quiet', '--orphan', 'island');
    repo.commit({}, 'Begin again');
    await expect(gateway.open(repo, { base: 'main' })).rejects.toMatchObject(
      refusal('invalid-input', /"HEAD" shares no commit with "main"\. Choose/),
    );
  });

  it.each(['origin/main', 'HEAD^'])('blames a shallow clone for %s', async (base) => {
    const shallow = cloneOf(repo, '--depth=1', '--no-single-branch');
    await expect(gateway.open(shallow, { base })).rejects.toMatchObject(
      refusal('invalid-input', /shallow.*git fetch --unshallow/),
    );
  });
});

describe('describing a branch', () => {
  const describeOf = async (repo: TestRepo, base = 'main') =>
    gateway.ask(DescribeChange, { change: await gateway.open(repo, { base }) });

  it('gives the first subject, the messages in order, the author and the counts', async () => {
    expect(await describeOf(branched().repo)).toMatchObject({
      title: 'Add the cart',
      description: 'Add the cart\n\nShoppers asked for it.\n\nFix a typo',
      author: 'Test Author',
      files: [
        { path: 'a.txt', change: 'modified', additions: 1, deletions: 1 },
        { path: 'c.txt', change: 'added', additions: 1, deletions: 0 },
      ],
      messageSecrets: [],
      notices: [],
    });
  });

  it('redacts and reports a secret in a message', async () => {
    const repo = new TestRepo({ 'a.txt': 'a\n' });
    repo.commit({ 'a.txt': 'b\n' }, `Use ${TOKEN} for now`);
    const outline = await describeOf(repo, 'HEAD^');
    expect(outline.title).toMatch(/^Use \[REDACTED:.+\] for now$/);
    expect(outline.messageSecrets).toHaveLength(1);
    expect(JSON.stringify(outline)).not.toContain(TOKEN);
  });

  it('bounds a huge message', async () => {
    const repo = new TestRepo({ 'a.txt': 'a\n' });
    repo.write({ '.git/message': `${'word '.repeat(400)}\n\n${'Generated text.\n'.repeat(50_000)}` });
    repo.git('commit', '--quiet', '--allow-empty', '--file=.git/message');
    const { title, description } = await describeOf(repo, 'HEAD^');
    expect(title).toMatch(/^(word ){30}.{1,50}$/);
    expect(description.length).toBeLessThanOrEqual(16_000);
  });

  it.each([
    ['an edit', (repo: TestRepo) => repo.write({ 'a.txt': 'edited\n' })],
    ['a deletion', (repo: TestRepo) => repo.write({ 'a.txt': null })],
    ['a new file', (repo: TestRepo) => repo.write({ 'new.txt': 'new\n' })],
    ['a staged file', (repo: TestRepo) => repo.write({ 'new.txt': 'new\n' }).git('add', '.')],
  ])('says that uncommitted work is not included: %s', async (_, dirty) => {
    const { repo } = branched();
    dirty(repo);
    expect((await describeOf(repo)).notices).toEqual([
      expect.stringMatching(/Uncommitted work is not included/),
    ]);
  });

  it('does not mention uncommitted work when another branch is reviewed', async () => {
    const { repo } = branched();
    const change = await gateway.open(repo.write({ 'a.txt': 'edited\n' }), { base: 'topic', head: 'main' });
    expect((await gateway.ask(DescribeChange, { change })).notices).toEqual([]);
  });

  it('says what to try when the change is empty', async () => {
    const { repo } = branched();
    expect((await describeOf(repo, 'topic')).notices).toEqual([expect.stringMatching(/--base HEAD~1/)]);
    expect((await gateway.workInProgress(repo)).outline.notices).toEqual([
      expect.stringMatching(/no uncommitted work.*--base main/),
    ]);
  });

  it('refuses more files than the limit, committed or not', async () => {
    const repo = new TestRepo({ 'a.txt': 'a\n' });
    const names = Array.from({ length: LIMITS.changedFiles + 1 }, (_, index) => `many/${index}`);
    repo.write(Object.fromEntries(names.map((name) => [name, ''])));
    await expect(gateway.open(repo)).rejects.toMatchObject(refusal('too-large', /10,000 files.*\.gitignore/));
    repo.commit({});
    await expect(describeOf(repo, 'HEAD^')).rejects.toMatchObject(refusal('too-large', /10,000 files/));
  });
});
