import { PrecedentError, type ListBranches, type OutputOf } from '@precedent/contracts';
import { redact } from '@precedent/redaction';
import { clip, LINE_LENGTH } from '../change/clip.js';
import { runGit } from '../git/run-git.js';
import type { LocalRepository } from '../local/local-repository.js';

const MOST_BRANCHES = 100;
const FIELDS = ['refname:lstrip=2', 'committerdate:unix', 'authorname', 'subject'];

/** A line that somebody else wrote, fit to leave the gateway. */
export async function shown(text: string): Promise<string> {
  return clip((await redact(text)).text, LINE_LENGTH);
}

/** Reads refs and commits alone, so it starts no filter or hook. */
export async function unmergedBranches(repository: LocalRepository): Promise<OutputOf<typeof ListBranches>> {
  const base = await repository.defaultBranch();
  if (!base) throw new PrecedentError('not-found', 'That repository has no default branch to compare with.');
  const output = await runGit([
    `--git-dir=${repository.commonDir}`,
    'for-each-ref',
    `--no-merged=${base.commit}`,
    '--sort=-committerdate',
    `--count=${MOST_BRANCHES}`,
    `--format=${FIELDS.map((field) => `%(${field})`).join('%00')}`,
    'refs/heads',
  ]);
  const rows = output.toString().split('\n').filter(Boolean);
  const branches = rows.map(async (row) => {
    const [name = '', seconds, author = '', title = ''] = row.split('\0');
    const updatedAt = new Date(Number(seconds) * 1000).toISOString();
    return { name, updatedAt, author: await shown(author), title: await shown(title) };
  });
  return { base: base.name, branches: await Promise.all(branches) };
}
