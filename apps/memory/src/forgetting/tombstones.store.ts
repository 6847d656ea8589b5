import { Injectable } from '@nestjs/common';
import { personDigest } from '@precedent/contracts';
import { Records, type Collection, type Key, type KeyLister, type RecordKind } from '@precedent/records';
import { z } from 'zod';
import { MEMORIES } from '../store/memory.store.js';
import { isSamePerson } from '../store/person-names.js';

const Tombstone = z.object({ by: z.string().optional(), at: z.iso.datetime() });
type Tombstone = z.infer<typeof Tombstone>;

export const FORGOTTEN_MEMORIES: RecordKind<Tombstone> = {
  name: 'memory-forgotten',
  schema: Tombstone,
  async restoreWarnings(backup, store) {
    // A tombstone has only the two ends of its memory's key: the scope and the id.
    const restored = new Set(
      (await backup.keys(MEMORIES.name)).map((key) => JSON.stringify([key[0], key.at(-1)])),
    );
    return (await keysSince(backup, store, this.name))
      .filter((key) => restored.has(JSON.stringify(key)))
      .map(
        ([scope = '', id = '']) =>
          `Memory ${id} of ${scope} was forgotten after this backup. Forget it again.`,
      );
  },
};

export const FORGOTTEN_PEOPLE: RecordKind<Tombstone> = {
  name: 'person-forgotten',
  schema: Tombstone,
  async restoreWarnings(backup, store) {
    const { length } = await keysSince(backup, store, this.name);
    return length === 0
      ? []
      : [`This undoes the forgetting of ${length} ${length === 1 ? 'name' : 'names'}. Ask for it again.`];
  },
};

/** Who forgot which id, and when. It keeps `learn` from bringing a memory back, which an import still can. */
@Injectable()
export class TombstonesStore {
  private readonly memories: Collection<Tombstone>;
  /** By a digest of the name. */
  private readonly people: Collection<Tombstone>;

  constructor(records: Records) {
    this.memories = records.collection(FORGOTTEN_MEMORIES);
    this.people = records.collection(FORGOTTEN_PEOPLE);
  }

  async has(scope: string, id: string): Promise<boolean> {
    return (await this.memories.get([scope, id])) !== undefined;
  }

  /** Those of these ids that have been forgotten. */
  async within(scope: string, ids: readonly string[]): Promise<Set<string>> {
    const found = await this.memories.getMany(ids.map((id) => [scope, id]));
    return new Set(ids.filter((_, at) => found[at]));
  }

  async add(scope: string, ids: Iterable<string>, by: string | undefined): Promise<void> {
    for (const id of ids) await this.memories.put([scope, id], { by, at: new Date().toISOString() });
  }

  async copy(from: string, to: string): Promise<void> {
    for (const { key, value } of await Array.fromAsync(this.memories.list([from])))
      await this.memories.update([to, ...key.slice(1)], (own) => own ?? value);
  }

  /** Those of these names that have been forgotten. */
  async among(names: Iterable<string>): Promise<string[]> {
    const gone: string[] = [];
    for (const name of new Set(names)) if (await this.people.get([personDigest(name)])) gone.push(name);
    return gone;
  }

  async addPerson(person: string): Promise<void> {
    await this.people.put([personDigest(person)], { at: new Date().toISOString() });
    for (const { key, value } of await Array.fromAsync(this.memories.list())) {
      if (isSamePerson(value.by, person)) await this.memories.put(key, { at: value.at });
    }
  }
}

/** The keys that were written after a backup was made. */
async function keysSince(backup: KeyLister, store: KeyLister, kind: string): Promise<Key[]> {
  const before = new Set((await backup.keys(kind)).map((key) => JSON.stringify(key)));
  return (await store.keys(kind)).filter((key) => !before.has(JSON.stringify(key)));
}
