import { ANCESTRY_LIMITS, type Ancestry } from '@precedent/contracts';
import { scopeOfRemote } from '@precedent/hosts';
import { mergeBase } from '../../git/history.js';
import { runGit } from '../../git/run-git.js';
import type { LocalRepository } from '../../local/local-repository.js';

const linesOf = (output: Buffer): string[] => output.toString().split('\n').filter(Boolean);

export async function traceAncestry(repository: LocalRepository, base: string): Promise<Ancestry> {
  const [addresses, pushed] = await Promise.all([addressesOf(repository), lastPushed(repository, base)]);
  const count = ANCESTRY_LIMITS.commits - pushed.length;
  const recent = linesOf(await repository.store.git(['rev-list', `--max-count=${count}`, base]));
  return { addresses, commits: [...new Set([...recent, ...pushed])], pushed };
}

/** Every remote, since a fork's clone may have its base from `upstream` alone. A scope holds no credentials. */
async function addressesOf(repository: LocalRepository): Promise<string[]> {
  const [main, remotes] = await Promise.all([
    repository.remoteUrl(),
    repository.settings('^remote\\..*\\.url$'),
  ]);
  const scopes = [main ?? '', ...remotes.map(([, url]) => url)].flatMap((url) => scopeOfRemote(url) ?? []);
  return [...new Set(scopes)].slice(0, ANCESTRY_LIMITS.addresses);
}

/**
 * Where the base meets the remotes' branches, as this clone last saw them. The base comes first whatever they
 * say, since a CI job's checkout has no such branches. The default branch comes last, as the others may be gone.
 */
async function lastPushed(repository: LocalRepository, base: string): Promise<string[]> {
  const { git } = repository.store;
  const [excluded, trunk] = await Promise.all([
    runGit([`--git-dir=${repository.commonDir}`, 'for-each-ref', '--format=^%(objectname)', 'refs/remotes']),
    repository.defaultBranch(),
  ]);
  const walk = ['rev-list', '--boundary', '--ignore-missing', base, '--stdin'];
  const unpushed = excluded.length === 0 ? [] : linesOf(await git(walk, { input: excluded }));
  const boundary = unpushed.filter((line) => line.startsWith('-')).map((line) => line.slice(1));
  const forkPoint = trunk && (await mergeBase(git, trunk.commit, base));
  return [...new Set([base, ...boundary.slice(0, ANCESTRY_LIMITS.pushed - 2), forkPoint ?? base])];
}
