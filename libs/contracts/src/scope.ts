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

/** Whether it is `host/owner/*` or `host/group/subgroup/*`, whose lessons hold in every repository under it. */
export function isOrganisationScope(scope: Scope): boolean {
  return /^[^*]+\/\*$/.test(scope) && organisationOf(scope) !== undefined;
}

/** The organisation scopes whose lessons hold in a scope, the nearest first. */
export function organisationScopesOver(scope: Scope): Scope[] {
  return [...scope.matchAll(/\//g)]
    .map(({ index }) => `${scope.slice(0, index)}/*`)
    .filter((over) => over !== scope && isOrganisationScope(over))
    .reverse();
}

/** Whether it is `host/owner`. Only a server with no owners, as in `git@host:name.git`, has a repository of that form. */
export function looksLikeOwner(scope: Scope): boolean {
  return /^[^/]*[.:][^/]*\/[^/]+$/.test(scope);
}
