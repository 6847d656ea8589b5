import { organisationOf, type ScopeSettings } from '@precedent/contracts';

export interface ScopeVisibility extends Pick<ScopeSettings, 'visibility'> {
  readonly scope: string;
}

/**
 * Whether a memory that `owner` has shared may be used in `receiver`. Unknown visibility counts as private
 * for the owner and public for the receiver, so that nothing private can end up in public by omission.
 */
export function mayHear(owner: ScopeVisibility, receiver: ScopeVisibility): boolean {
  const organisation = organisationOf(owner.scope);
  if (organisation === undefined || organisation !== organisationOf(receiver.scope)) return false;
  return owner.visibility === 'public' || receiver.visibility === 'private';
}
