import { Injectable } from '@nestjs/common';
import { personDigest } from '@precedent/contracts';
import { Records, type Collection } from '@precedent/records';
import { z } from 'zod';
import { isSamePerson } from '../store/person-names.js';

const Tombstone = z.object({ by: z.string().optional(), at: z.iso.datetime() });
type Tombstone = z.infer<typeof Tombstone>;

/** Who forgot which id, and when. It keeps `learn` from bringing a memory back, which an import still can. */
@Injectable()
export class TombstonesStore {
  private readonly memories: Collection<Tombstone>;
  /** By a digest of the name. */
  private readonly people: Collection<Tombstone>;

  constructor(records: Records) {
    this.memories = records.collection({ name: 'memory-forgotten', schema: Tombstone });
    this.people = records.collection({ name: 'person-forgotten', schema: Tombstone });
  }

  async has(scope: string, id: string): Promise<boolean> {
    return (await this.memories.get([scope, id])) !== undefined;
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
