import type { HostName } from '@precedent/contracts';
import type { Account } from './host.js';
import { hostNamed } from './registry.js';

/** Only one of an account's names counts, since an id that is a number could be somebody else's login. */
export function isListed(teachers: readonly string[], host: HostName, account: Account): boolean {
  const plain = (name: string): string => name.toLowerCase().replace(/[@{}]/g, '');
  const name = plain(account[hostNamed(host)?.teachersListedBy ?? 'id']);
  return teachers.some((teacher) => [name, `${host}:${name}`].includes(plain(teacher)));
}
