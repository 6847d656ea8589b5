import { Injectable } from '@nestjs/common';
import { COMMITTED_MEMORY_PATH, type MemoryStatus, type Rejection, type Scope } from '@precedent/contracts';
import { MemoryStore } from '../store/memory.store.js';
import { copyScope } from './committed-copies.service.js';

/** How a committed memory stands beside the scope's own: a memory that both hold is the scope's to decide. */
@Injectable()
export class CommittedMemory {
  constructor(private readonly store: MemoryStore) {}

  async rejections(scope: Scope, version: string | undefined): Promise<Rejection[]> {
    return version === undefined
      ? []
      : this.notOwn(scope, await this.store.rejections(copyScope(scope, version)));
  }

  /** Those of a copy's memories that the scope has no word on. */
  async notOwn<T extends { id: string }>(scope: Scope, memories: readonly T[]): Promise<T[]> {
    const own = await this.statusesIn(
      scope,
      memories.map(({ id }) => id),
    );
    return memories.filter(({ id }) => !own.has(id));
  }

  async statusesIn(scope: Scope, ids: readonly string[]): Promise<Map<string, MemoryStatus>> {
    // An older release stored the file's rows, and they were retired in its name. That is not the team's word.
    const own = (await this.store.getMany(scope, ids)).filter(
      ({ status, history }) => status === 'active' || history.at(-1)?.by !== COMMITTED_MEMORY_PATH,
    );
    return new Map(own.map(({ id, status }) => [id, status]));
  }
}
