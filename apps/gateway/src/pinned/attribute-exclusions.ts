import { EXCLUSIONS } from '@precedent/change';
import type { Exclusion } from '@precedent/contracts';
import type { Attributes } from '../git/attributes.js';

const NO_DIFF: Exclusion = { status: 'skipped', reason: 'marked -diff in .gitattributes' };
const LFS: Exclusion = { status: 'skipped', reason: 'stored in Git LFS' };
const ENCRYPTED: Exclusion = { status: 'skipped', reason: 'encrypted in the repository' };

const isOn = (value: string | undefined): boolean => value === 'set' || value === 'true';
const isOff = (value: string | undefined): boolean => value === 'unset' || value === 'false';

/** For files whose stored form is not their text. On disk, an encrypted file lies in the clear. */
export function exclusionByFilter({ filter = '' }: Attributes): Exclusion | undefined {
  if (filter === 'lfs') return LFS;
  return filter.includes('crypt') ? ENCRYPTED : undefined;
}

export function exclusionByAttributes(attributes: Attributes): Exclusion | undefined {
  if (isOn(attributes['linguist-generated'])) return EXCLUSIONS.generated;
  if (isOn(attributes['linguist-vendored'])) return EXCLUSIONS.vendored;
  if (isOn(attributes.binary)) return EXCLUSIONS.binary;
  return exclusionByFilter(attributes) ?? (attributes.diff === 'unset' ? NO_DIFF : undefined);
}

/** A team that writes `-linguist-generated` or `-linguist-vendored` knows better than a guess. */
export function unlessOverruled(guess: Exclusion | undefined, attributes: Attributes): Exclusion | undefined {
  if (guess === EXCLUSIONS.generated && isOff(attributes['linguist-generated'])) return undefined;
  return guess === EXCLUSIONS.vendored && isOff(attributes['linguist-vendored']) ? undefined : guess;
}
