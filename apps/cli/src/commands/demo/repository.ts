import { execFile } from 'node:child_process';
import { mkdir, writeFile } from 'node:fs/promises';
import { devNull } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { messageOf, PrecedentError } from '@precedent/contracts';
import { sampleFiles } from './sample.js';

/** In the shape of a GitHub token, and put together here so that no file of ours holds it. */
const FAKE_TOKEN = ['ghp', 'FakeTokenMadeUpForTheDemoOpensNoDoor'].join('_');

const FOUNDER = 'platform-maintainer';
const FOUNDED = '2026-01-12T09:00:00Z';

/** None of the user's configuration applies, so no identity is needed and no hook or signing runs. */
const GIT_ENV = {
  GIT_CONFIG_GLOBAL: devNull,
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_AUTHOR_NAME: FOUNDER,
  GIT_AUTHOR_EMAIL: `${FOUNDER}@sample.invalid`,
  GIT_AUTHOR_DATE: FOUNDED,
  GIT_COMMITTER_NAME: FOUNDER,
  GIT_COMMITTER_EMAIL: `${FOUNDER}@sample.invalid`,
  GIT_COMMITTER_DATE: FOUNDED,
};

/** Makes the sample's git repository in `dir`, and answers with its open branches. */
export async function buildRepository(dir: string): Promise<string[]> {
  for (const { name, text } of await sampleFiles('service')) {
    const path = join(dir, name.replace(/\.txt$/, ''));
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, text);
  }
  await git(dir, ['init', '--template=', '--initial-branch=main']);
  await git(dir, ['add', '--all']);
  await git(dir, ['commit', '--message=Start the sample orders service']);
  for (const { text } of await sampleFiles('history')) await commit(dir, text);

  const branches = [];
  for (const { name, text } of await sampleFiles('branches')) {
    const branch = basename(name, '.patch');
    await git(dir, ['checkout', '-b', branch, 'main']);
    await commit(dir, text);
    branches.push(branch);
  }
  await git(dir, ['checkout', 'main']);
  return branches;
}

async function commit(dir: string, patch: string): Promise<void> {
  const previous = await git(dir, ['rev-parse', 'HEAD']);
  const filled = patch.replace('{{previous commit}}', previous).replace('{{fake token}}', FAKE_TOKEN);
  await git(dir, ['am', '--committer-date-is-author-date'], filled);
}

async function git(cwd: string, args: readonly string[], input?: string): Promise<string> {
  const running = promisify(execFile)('git', args, { cwd, env: { PATH: process.env.PATH, ...GIT_ENV } });
  // A git that leaves before it has read its input says why in its exit status.
  running.child.stdin?.on('error', () => undefined).end(input);
  try {
    return (await running).stdout.trim();
  } catch (error) {
    const message = `git could not make the sample (${messageOf(error)}). Check it with "precedent doctor".`;
    throw new PrecedentError('unavailable', message, { cause: error });
  }
}
