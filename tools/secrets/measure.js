// Lists the secrets that a checkout's last commits would raise, and says how much of its code is redacted:
// `npm run measure:secrets -- DIR…`. Whether a listed secret is real is for the reader to say.
import { execFileSync } from 'node:child_process';
import { basename } from 'node:path';
import { buildChangedFile } from '@precedent/change';
import { parsePatch } from '@precedent/diff';
import { redact } from '@precedent/redaction';

const COMMITS = 200;
const folders = process.argv.slice(2);
if (folders.length === 0) throw new Error('Give one or more checkouts.');

const git = (cwd, ...args) => execFileSync('git', args, { cwd, encoding: 'utf8', maxBuffer: Infinity });

async function raisedBy(dir, commit) {
  const { secrets } = await redact(git(dir, 'log', '-1', '--format=%B', commit));
  const raised = secrets.map(({ kind }) => `its message: ${kind}`);
  // With this much context, each hunk is its whole file, as in a review.
  const patch = git(dir, 'show', '--format=', '--unified=1000000', commit);
  // File by file, since a whole commit may be over the limit for a patch.
  const parts = patch.split(/^(?=diff --git )/m).filter((part) => part.trim() !== '');
  for (const { path, hunks } of parts.flatMap((part) => parsePatch(part).files)) {
    const file = await buildChangedFile({ entry: { path }, hunks });
    raised.push(...file.secrets.map(({ line, kind }) => `${path}:${line}: ${kind}`));
  }
  return raised;
}

async function measureCommits(dir) {
  const commits = git(dir, 'rev-list', '--no-merges', `--max-count=${COMMITS}`, 'HEAD').trim().split('\n');
  let blockers = 0;
  for (const commit of commits) {
    const raised = await raisedBy(dir, commit);
    for (const each of raised) console.log(`  ${commit.slice(0, 9)} ${each}`);
    blockers += raised.length;
  }
  console.log(`  ${blockers} blockers in ${commits.length} commits`);
}

async function measureFiles(dir) {
  const total = { lines: 0, redacted: 0 };
  for (const path of git(dir, 'grep', '-Ilz', '', 'HEAD').split('\0').filter(Boolean)) {
    const text = git(dir, 'show', path);
    const result = await redact(text, { path: path.slice('HEAD:'.length) });
    const lines = text.split('\n');
    total.lines += lines.length;
    total.redacted += result.text.split('\n').filter((line, at) => line !== lines[at]).length;
  }
  const share = ((100 * total.redacted) / total.lines).toFixed(3);
  console.log(`  ${share}% of lines redacted (${total.redacted} of ${total.lines})`);
}

for (const dir of folders) {
  console.log(`${basename(dir)} ${git(dir, 'rev-parse', '--short', 'HEAD').trim()}`);
  await measureCommits(dir);
  await measureFiles(dir);
}
