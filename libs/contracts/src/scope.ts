import { z } from 'zod';

/** Whose memory a review uses: `host/owner/name` for a repository with a remote, or any name. */
export const Scope = z.string().min(1).max(300);
export type Scope = z.infer<typeof Scope>;

/**
 * `host/owner/`, with its slash. For a repository in a subgroup, it is the topmost group. A scope that is not named
 * after a hosted repository belongs to none.
 */
export function organisationOf(scope: Scope): string | undefined {
  return /^(?!local\/)(?:[^/]+\/[^/]+\/|[^/.:]+\/)(?=[^/])/.exec(scope)?.[0];
}
