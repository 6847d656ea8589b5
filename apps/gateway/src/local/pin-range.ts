import { PrecedentError } from '@precedent/contracts';
import { mergeBase, shallowCommits } from '../git/history.js';
import type { LocalRepository } from './local-repository.js';

export interface Refs {
  readonly base?: string | undefined;
  readonly head?: string | undefined;
}

const DEEPEN = 'This clone is shallow: run `git fetch --unshallow`, or check out with full history.';

const invalid = (message: string): PrecedentError => new PrecedentError('invalid-input', message);

/** Resolves `head` and its merge base with `base`. No base comes back when the change starts the history. */
export async function pinRange(
  repository: LocalRepository,
  refs: Refs,
): Promise<{ base: string | undefined; head: string }> {
  const headName = refs.head ?? 'HEAD';
  const [head, named] = await Promise.all([
    repository.resolve(headName),
    refs.base === undefined ? undefined : repository.resolve(refs.base),
  ]);
  if (head === undefined) throw await unknownRef(repository, '--head', headName);
  if (refs.base !== undefined && named === undefined) {
    if (await precedesHistory(repository, refs.base)) return { base: undefined, head };
    throw await unknownRef(repository, '--base', refs.base);
  }

  const tip = named === undefined ? await repository.defaultBranch() : { name: refs.base, commit: named };
  if (!tip) throw invalid('This repository has no default branch to compare with. Name one with --base.');
  const base = await mergeBase(repository.store.git, tip.commit, head);
  if (base !== undefined) return { base, head };
  const advice = (await isShallow(repository)) ? DEEPEN : 'Choose a --base that it branched from.';
  throw invalid(`${JSON.stringify(headName)} shares no commit with ${JSON.stringify(tip.name)}. ${advice}`);
}

/** True for the empty tree, and for the parent that a root commit lacks, as in `--base HEAD^`. */
async function precedesHistory(repository: LocalRepository, ref: string): Promise<boolean> {
  const { store } = repository;
  const [, childRef] = /^(.+?)[~^]1?$/.exec(ref) ?? [];
  if (childRef === undefined) return (await repository.resolve(ref, 'tree')) === store.emptyTree;
  const child = await repository.resolve(childRef);
  return child !== undefined && !(await shallowCommits(store)).has(child);
}

async function isShallow(repository: LocalRepository): Promise<boolean> {
  return (await shallowCommits(repository.store)).size > 0;
}

async function unknownRef(repository: LocalRepository, flag: string, ref: string): Promise<PrecedentError> {
  if (ref === 'HEAD')
    return invalid('This branch has no commit yet. Leave out the refs to review its files.');
  const problem = `${flag} ${JSON.stringify(ref)} names no commit in this repository.`;
  if (ref.includes('..')) return invalid(`${problem} Give the ends of a range as --base and --head.`);
  const tracking = `${(await repository.remote())?.name ?? 'origin'}/${ref}`;
  if (await repository.resolve(tracking)) return invalid(`${problem} Did you mean ${tracking}?`);
  return invalid(`${problem} ${(await isShallow(repository)) ? DEEPEN : 'Check its spelling, or fetch it.'}`);
}
