import { organisationOf, type ScopeSettings } from '@precedent/contracts';

export interface Party extends Pick<ScopeSettings, 'visibility'> {
  readonly scope: string;
}

/**
 * Whether a memory that `giver` has shared may be used in `receiver`. Unknown visibility counts as private
 * for the giver and public for the receiver, so that nothing private can end up in public by omission.
 */
export function mayHear(giver: Party, receiver: Party): boolean {
  const organisation = organisationOf(giver.scope);
  if (organisation === undefined || organisation !== organisationOf(receiver.scope)) return false;
  return giver.visibility === 'public' || receiver.visibility === 'private';
}
