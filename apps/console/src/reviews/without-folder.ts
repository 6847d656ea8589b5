import { PrecedentError, type ChangeRef } from '@precedent/contracts';

/** The gateway's errors about a local repository name its folder, which is not for every caller to know. */
export function withoutFolder<T>(change: ChangeRef, asked: Promise<T>): Promise<T> {
  return asked.catch((cause: unknown) => {
    if (change.kind !== 'git' || !(cause instanceof PrecedentError)) throw cause;
    if (!cause.message.includes(JSON.stringify(change.repo).slice(1, -1))) throw cause;
    throw new PrecedentError(
      'not-found',
      'Its repository can no longer be read on the server. Run "precedent review" where it is now.',
      { cause },
    );
  });
}
