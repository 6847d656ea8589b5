import { execFileSync } from 'node:child_process';
import { delimiter } from 'node:path';
import { quoteEveryFile } from '@precedent/testing';
import * as fc from 'fast-check';
import { Workbench } from './workbench.js';

const bench = new Workbench();
const clones = process.env.PRECEDENT_TEST_REPLAY?.split(delimiter) ?? [];

/** Reviews one commit with a model that quotes every file, and holds the result against git's own account. */
async function replay(dir: string, commit: string) {
  const git = (...args) =>
    execFileSync('git', ['--literal-pathspecs', ...args], {
      cwd: dir,
      encoding: 'utf8',
      maxBuffer: Infinity,
    });
  const base = `${commit}^`;
  bench.model.script = quoteEveryFile;
  const review = await bench.review('--repo', dir, '--base', base, '--head', commit);

  expect(review.status).toBe('complete');
  expect(review.notices.join()).not.toContain('left out');
  const paths = git('diff', '--name-only', '-M', '-z', base, commit).split('\0').filter(Boolean);
  expect(review.files.map(({ path }) => path).sort()).toEqual(paths.sort());

  for (const { path, oldPath = path, status, reason } of review.files) {
    const findings = review.findings.filter((finding) => finding.path === path && finding.source === 'model');
    const diff = git('diff', '-M', base, commit, '--', oldPath, path);
    if (status === 'skipped') expect(reason).toBeTruthy();
    else expect(findings.length > 0).toBe(/^[+-].*\S/m.test(diff.slice(diff.indexOf('\n@@'))));

    for (const { side, line, excerpt, inDiff } of findings) {
      const file = git('show', side === 'new' ? `${commit}:${path}` : `${base}:${oldPath}`);
      const lines = file.replace(/^\uFEFF/, '').split('\n');
      const actual = lines[line - 1].replace(/\r$/, '');
      // An excerpt ends early at a secret, or when the line is very long.
      const [shown] = excerpt.find((row) => row.line === line).text.split(/\[REDACTED:|…$/);
      expect(actual.slice(0, shown.length)).toBe(shown);
      expect([inDiff, changedLines(diff, side).includes(line)]).toEqual([true, true]);
    }
  }
  return review;
}

function changedLines(diff: string, side: string): number[] {
  const [own, other] = side === 'new' ? ['+', '-'] : ['-', '+'];
  return diff
    .split(/\n(?=@@ )/)
    .slice(1)
    .flatMap((hunk) => {
      const [header, ...rows] = hunk.split('\n');
      const start = Number(header.split(own)[1].match(/\d+/)[0]);
      const onSide = rows.filter((row) => !row.startsWith(other) && !row.startsWith('\\'));
      return onSide.flatMap((row, index) => (row.startsWith(own) ? start + index : []));
    });
}

test('every anchor in a random history matches git', async () => {
  const line = fc.constantFrom(
    'function f() {',
    '  return 1;',
    '}',
    '',
    '++ x',
    '-- y',
    '@@ -1 +1 @@',
    'é 😀',
  );
  const text = fc
    .tuple(
      fc.array(line, { minLength: 1, maxLength: 40, size: 'max' }),
      fc.constantFrom('\n', '\r\n'),
      fc.boolean(),
    )
    .map(([lines, eol, final]) => lines.join(eol) + (final ? eol : ''));
  const commits = await fc.sample(fc.record({ 'a.ts': text, 'b c.txt': text, 'ü/"d".js': text }), {
    seed: 3,
    numRuns: 12,
  });

  for (const files of commits) {
    expect((await replay(bench.repo.dir, bench.repo.commit(files))).findings.length).toBeGreaterThan(1);
  }
});

// Clones of real repositories are given by PRECEDENT_TEST_REPLAY, since none is kept here.
for (const dir of clones) {
  test(`every anchor in the last 50 commits of ${dir} matches git`, async () => {
    const commits = execFileSync('git', ['rev-list', '--first-parent', '-50', 'HEAD'], {
      cwd: dir,
      encoding: 'utf8',
    });
    const reviews = [];
    for (const commit of commits.trim().split('\n')) reviews.push(await replay(dir, commit));

    const files = reviews.flatMap((review) => review.files);
    const findings = Object.groupBy(
      reviews.flatMap((review) => review.findings),
      ({ source }) => source,
    );
    const skipped = files.filter(({ status }) => status === 'skipped');
    process.stderr.write(
      `${dir}: ${files.length} files, ${skipped.length} skipped, ${findings.model.length} anchors, ${findings.secret?.length ?? 0} secrets\n`,
    );
    expect(reviews).toHaveLength(50);
  }, 1_800_000);
}
