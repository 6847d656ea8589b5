import { Injectable } from '@nestjs/common';
import type { Outcome } from '@precedent/contracts';
import { Records, type Collection, type Key } from '@precedent/records';
import {
  isUnchanged,
  REJECTION_SHELF,
  shelfOf,
  StoredMemory,
  type Draft,
  type Rejection,
} from './stored-memory.js';

export interface Saved {
  readonly memory: StoredMemory;
  readonly outcome: Outcome;
}

const keyOf = (scope: string, id: string): Key => [scope, shelfOf(id), id];

/** The memories in the records. Change them through `MemoryWriter`, which also tells the index. */
@Injectable()
export class MemoryStore {
  private readonly memories: Collection<StoredMemory>;

  constructor(records: Records) {
    this.memories = records.collection({ name: 'memory', schema: StoredMemory });
  }

  get(scope: string, id: string): Promise<StoredMemory | undefined> {
    return this.memories.get(keyOf(scope, id));
  }

  /** Leaves out ids that name nothing. */
  async getMany(scope: string, ids: readonly string[]): Promise<StoredMemory[]> {
    const found = await Promise.all(ids.map((id) => this.get(scope, id)));
    return found.filter((memory) => memory !== undefined);
  }

  all(scope: string): Promise<StoredMemory[]> {
    return this.under([scope]);
  }

  async rejections(scope: string): Promise<Rejection[]> {
    return (await this.under([scope, REJECTION_SHELF])).filter((memory) => memory.kind === 'rejection');
  }

  async save(scope: string, draft: Draft): Promise<Saved> {
    let outcome: Outcome = 'unchanged';
    const memory = await this.memories.update(keyOf(scope, draft.id), (current) => {
      const next = draft.apply(current);
      const unchanged = current && isUnchanged(current, next);
      outcome = unchanged ? 'unchanged' : current ? 'updated' : 'added';
      return unchanged ? current : next;
    });
    return { memory, outcome };
  }

  delete(scope: string, id: string): Promise<void> {
    return this.memories.delete(keyOf(scope, id));
  }

  private under(prefix: Key): Promise<StoredMemory[]> {
    return Array.fromAsync(this.memories.list(prefix), ({ value }) => value);
  }
}
