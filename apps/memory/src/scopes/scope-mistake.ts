import { isOrganisationScope, looksLikeOwner } from '@precedent/contracts';

/** For a scope that seems meant for many repositories, and that none would hear: why, and what to write instead. */
export function scopeMistake(scope: string): string | undefined {
  const named = JSON.stringify(scope);
  if (isOrganisationScope(scope)) {
    const lower = scope.toLowerCase();
    return scope === lower
      ? undefined
      : `A repository's scope is in lower case, so none is under ${named}. Use ${JSON.stringify(lower)}.`;
  }
  if (scope.includes('*'))
    return `No repository would hear ${named}. A star stands only for all that an owner or group has, as in "host/owner/*".`;
  const owner = scope.replace(/\/$/, '');
  return looksLikeOwner(owner)
    ? `${named} names an owner, and no repository would hear it. For all its repositories, use ${JSON.stringify(`${owner.toLowerCase()}/*`)}.`
    : undefined;
}
