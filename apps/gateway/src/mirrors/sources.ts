import { PrecedentError, type HostedPull, RepositoryRef } from '@precedent/contracts';
import type { ObjectFormat } from '../git/object-store.js';

/** Something to fetch: a ref, or a commit by its full id. */
export interface Source {
  readonly repository: RepositoryRef;
  readonly ref: string;
  /** The only commit that it is fetched for. Absent when it may bring any. */
  readonly only?: string;
}

/** Only a SHA-1 is ever abbreviated by a host. */
export function formatOf(ids: readonly string[]): ObjectFormat {
  if (!ids.every((id) => /^[0-9a-f]{7,40}$|^[0-9a-f]{64}$/.test(id))) {
    throw new PrecedentError('invalid-input', 'A commit must be named by its id, in lower-case hex.');
  }
  return ids.some((id) => id.length === 64) ? 'sha256' : 'sha1';
}

export function byId(repository: RepositoryRef, ids: readonly string[]): Source[] {
  return ids.filter((id) => id.length >= 40).map((id) => ({ repository, ref: id, only: id }));
}

/**
 * The target comes before a fork, which then sends only what it adds. A source in the same repository comes
 * first, since the mirror mostly has the target's commit already, or gets it along with the source's.
 */
export function branchesOf(repository: RepositoryRef, { target, source, state, head }: HostedPull): Source[] {
  const into = [{ repository, ref: `refs/heads/${target.branch}` }];
  const from = source ? [{ ...source, ref: source.ref.replace(/^(?!refs\/)/, 'refs/heads/') }] : [];
  const isAtHome =
    source?.repository.owner === repository.owner && source.repository.name === repository.name;
  const sources = [
    ...(isAtHome ? [...from.map((each) => ({ ...each, only: head })), ...into] : [...into, ...from]),
    // Both branches of an old pull request may be gone, and their commits long since in the default branch.
    ...(state === 'open' ? [] : [{ repository, ref: 'HEAD' }]),
  ];
  // No branch has such a name, and in a refspec it would mean something else.
  return sources.filter(({ ref }) => !/[\0- :*?[\\^~]|\.\./.test(ref));
}
