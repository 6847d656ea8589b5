import { chmodSync, existsSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { BlameFile, SearchCode } from '@precedent/contracts';
import { tempDir, TestRepo } from '@precedent/testing';
import { edits, numbered, refusal, TOKEN, useGateway, withEnvironment } from './harness.js';

const gateway = useGateway();

/** All that a review can learn of the last commit and of the work in progress. */
async function everything(repo: TestRepo) {
  const results = [];
  for (const { change, outline, files } of [
    await gateway.lastCommit(repo),
    await gateway.workInProgress(repo),
  ]) {
    const search = await gateway.ask(SearchCode, { change, text: 'line 1', limit: 50 });
    const blame = await gateway.ask(BlameFile, { change, path: 'é.txt', startLine: 1, endLine: 30 });
    results.push({ outline, files, search, blame });
  }
  return results;
}

function busyRepo() {
  const repo = new TestRepo({ 'é.txt': numbered(30), 'old.txt': numbered(9, 'moved'), 'wip.txt': 'a\n' });
  repo.commit({
    'é.txt': numbered(30).replace('line 5', '').replace('line 20', 'x'),
    'old.txt': null,
    'new.txt': numbered(9, 'moved'),
  });
  return repo.write({ 'wip.txt': 'b\n', 'untracked.txt': 'c\n' });
}

describe("the user's set-up", () => {
  it('runs no program that git is configured to run', async () => {
    const repo = busyRepo();
    const expected = await everything(repo);
    const hooks = tempDir();
    const [program, marker] = [join(hooks, 'post-index-change'), join(hooks, 'ran')];
    writeFileSync(program, `#!/bin/sh\ntouch '${marker}'\nexit 1\n`);
    chmodSync(program, 0o755);
    const settings = [
      'diff.external',
      'diff.x.command',
      'diff.x.textconv',
      'filter.x.clean',
      'core.fsmonitor',
      'core.pager',
      'gpg.program',
    ];
    for (const name of settings) repo.git('config', name, program);
    repo.git('config', 'core.hooksPath', hooks);
    repo.git('config', 'commit.gpgSign', 'true');
    repo.write({ '.git/info/attributes': '* diff=x filter=x\n' });
    utimesSync(join(repo.dir, 'é.txt'), 1, 1);

    expect(await withEnvironment({ GIT_EXTERNAL_DIFF: program }, () => everything(repo))).toEqual(expected);
    expect(existsSync(marker)).toBe(false);

    repo.git('status');
    expect(existsSync(marker)).toBe(true);
  });

  it('alters no answer, through configuration or through the environment', async () => {
    const repo = busyRepo();
    const expected = await everything(repo);
    const config = `
      [diff]\nnoprefix\nrenames = false\ncontext = 9\ninterHunkContext = 20\nsuppressBlankEmpty\norderFile = /missing
      [color]\nui = always\n[grep]\nfullName\ncolumn\n[blame]\nignoreRevsFile = /missing
      [i18n]\nlogOutputEncoding = UTF-16\n[core]\nbigFileThreshold = 1\nattributesFile = ~/attributes\n`;
    const HOME = new TestRepo().write({ '.gitconfig': config, attributes: '* -diff\n' }).dir;
    repo.git(
      'replace',
      repo.git('rev-parse', 'HEAD:é.txt').trim(),
      repo.git('rev-parse', 'HEAD:wip.txt').trim(),
    );
    repo
      .write({ '.git/info/attributes': '* binary\n' })
      .git('config', 'include.path', join(HOME, '.gitconfig'));
    const environment = {
      HOME,
      GIT_DIR: join(new TestRepo().dir, '.git'),
      GIT_WORK_TREE: tempDir(),
      GIT_INDEX_FILE: join(tempDir(), 'index'),
      GIT_DIFF_OPTS: '--unified=0',
      GIT_GLOB_PATHSPECS: '1',
    };
    expect(await withEnvironment(environment, () => everything(repo))).toEqual(expected);
  });

  it('runs nothing in a submodule', async () => {
    const repo = new TestRepo({ 'a.txt': 'a\n' });
    repo.git('clone', '--quiet', '.', 'module');
    repo.commit({});
    const marker = join(tempDir(), 'ran');
    repo.git('-C', 'module', 'config', 'core.fsmonitor', `touch '${marker}'; false`);
    expect((await gateway.workInProgress(repo.write({ 'module/a.txt': 'edited\n' }))).paths).toEqual([
      'module',
    ]);
    expect(existsSync(marker)).toBe(false);
  });
});

describe('.gitattributes', () => {
  const attributes = 'a.txt -diff\nb.txt binary\nc.txt linguist-generated\nd.txt linguist-vendored=true\n';
  const code = { 'src/a.txt': 'a\n', 'src/b.txt': 'b\n', 'src/c.txt': 'c\n', 'src/d.txt': 'd\n' };

  it('is honoured from the base, even when the change deletes it', async () => {
    const { files } = await gateway.between(
      { 'src/.gitattributes': attributes },
      { ...code, 'src/.gitattributes': null },
    );
    expect(Object.keys(code).map((path) => files[path].excluded?.reason)).toEqual([
      'marked -diff in .gitattributes',
      'binary file',
      'generated file',
      'vendored code',
    ]);
  });

  it("cannot hide the change's own code, committed or not", async () => {
    const hiding = `${attributes}e.txt ident\nf.txt working-tree-encoding=UTF-16LE\n`;
    const repo = new TestRepo({ 'README.md': 'Shop\n' }).write({
      ...code,
      '.gitattributes': hiding,
      'e.txt': '$Id: steal() $\n',
      'f.txt': 'steal();\n ',
    });
    const uncommitted = (await gateway.workInProgress(repo)).files;
    expect([uncommitted['e.txt'].lines, uncommitted['f.txt'].lines]).toEqual([
      ['$Id: steal() $'],
      ['steal();', ' '],
    ]);
    repo.commit({ 'f.txt': null });
    for (const files of [uncommitted, (await gateway.lastCommit(repo)).files]) {
      expect(Object.keys(code).flatMap((path) => edits(files[path]))).toEqual(['+a', '+b', '+c', '+d']);
    }
  });

  it('can overrule the guess that a folder is vendored', async () => {
    const { files } = await gateway.between(
      { '.gitattributes': 'vendor/** -linguist-vendored\n' },
      { 'vendor/ours.go': 'a\n' },
    );
    expect(edits(files['vendor/ours.go'])).toEqual(['+a']);
  });
});

describe('.precedent.yml', () => {
  const yaml = 'minSeverity: major\r\nignore:\r\n  - docs/\r\n';

  it.each([
    ['UTF-8 with a BOM', `\uFEFF${yaml}`],
    ['UTF-16', Buffer.from(`\uFEFF${yaml}`, 'utf16le')],
  ])('is read as %s', async (_, content) => {
    const { outline, files } = await gateway.between({ '.precedent.yml': content }, { 'docs/a.md': 'a\n' });
    expect(outline).toMatchObject({ config: { minSeverity: 'major', ignore: ['docs/'] }, notices: [] });
    expect(files['docs/a.md'].excluded?.reason).toMatch(/ignored/);
  });

  it('comes from the base, with a notice when the change edits it', async () => {
    const { outline, files } = await gateway.between(
      { '.precedent.yml': yaml },
      { '.precedent.yml': 'ignore: src/\n', 'src/a.txt': 'a\n' },
    );
    expect(outline).toMatchObject({
      config: { ignore: ['docs/'] },
      notices: [expect.stringMatching(/edits \.precedent\.yml/)],
    });
    expect(files['src/a.txt']).toMatchObject({ excluded: { status: 'failed' }, hunks: [] });
  });

  it('gets a notice for a mistake in the edit, and an error for one in the base', async () => {
    const repo = new TestRepo({ 'a.txt': 'a\n' });
    repo.commit({ '.precedent.yml': '# Ours\ndepth: deep\n' });
    expect((await gateway.lastCommit(repo)).outline.notices[1]).toMatch(/mistake.*line 2: depth/);
    await expect(gateway.workInProgress(repo)).rejects.toMatchObject(
      refusal('invalid-input', /^\.precedent\.yml, line 2: .* base commit/),
    );
  });

  it('is not followed when it is a link', async () => {
    const repo = new TestRepo({ 'other.yml': yaml });
    symlinkSync('other.yml', join(repo.dir, '.precedent.yml'));
    repo.commit({});
    await expect(gateway.workInProgress(repo)).rejects.toMatchObject(
      refusal('invalid-input', /symbolic link/),
    );
  });

  it('has its instructions redacted', async () => {
    const { outline } = await gateway.between(
      { '.precedent.yml': `instructions:\n  - text: Never log ${TOKEN}\n` },
      { 'a.txt': 'a\n' },
    );
    expect(outline.config.instructions[0].text).toMatch(/^Never log \[REDACTED:.+\]$/);
  });
});
