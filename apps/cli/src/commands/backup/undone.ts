import type { Key, RawRecord, WholeStore } from '@precedent/records';
import { counted } from './stores.js';

const WATCHED = ['memory-forgotten', 'person-forgotten'];
const idOf = (kind: string, key: Key): string => JSON.stringify([kind, key]);

/** Finds what was erased on purpose after a backup was made, and would come back with it. */
export class Undone {
  private readonly inBackup = new Set<string>();
  private readonly tokens: Key[] = [];

  add({ kind, key }: RawRecord): void {
    if (WATCHED.includes(kind)) this.inBackup.add(idOf(kind, key));
    // A tombstone has only the two ends of its memory's key: the scope and the id.
    if (kind === 'memory') this.inBackup.add(idOf(kind, [...key.slice(0, 1), ...key.slice(-1)]));
    if (kind === 'console-token') this.tokens.push(key);
  }

  async noticesFor(target: WholeStore): Promise<string[]> {
    const since = async (kind: string): Promise<Key[]> =>
      (await target.keys(kind)).filter((key) => !this.inBackup.has(idOf(kind, key)));
    const notices = (await since('memory-forgotten'))
      .filter((key) => this.inBackup.has(idOf('memory', key)))
      .map(
        ([scope = '', id = '']) =>
          `Memory ${id} of ${scope} was forgotten after this backup. Forget it again.`,
      );

    const people = (await since('person-forgotten')).length;
    if (people > 0)
      notices.push(`This undoes the forgetting of ${counted(people, 'name')}. Ask for it again.`);

    const live = new Set((await target.keys('console-token')).flat());
    const revived = this.tokens.flat().filter((id) => !live.has(id));
    if (revived.length > 0)
      notices.push(`This lets in the access tokens ${revived.join(', ')}. Revoke any that you had revoked.`);
    return notices;
  }
}
