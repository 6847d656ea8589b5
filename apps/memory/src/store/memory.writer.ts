import { Injectable } from '@nestjs/common';
import { Indexer } from '../indexing/indexer.service.js';
import { MemoryStore, type Saved } from './memory.store.js';
import { isUnchanged, type Draft } from './stored-memory.js';

/** Every change to a memory passes here: first into the records, then into the index. */
@Injectable()
export class MemoryWriter {
  constructor(
    private readonly store: MemoryStore,
    private readonly indexer: Indexer,
  ) {}

  async save(scope: string, draft: Draft): Promise<Saved & { notices: string[] }> {
    const unchanged = await this.ifUnchanged(scope, draft);
    if (unchanged) return { ...unchanged, notices: [] };
    const { result, notices } = await this.indexer.track(scope, [draft.id], () =>
      this.store.save(scope, draft),
    );
    return { ...result, notices };
  }

  /** Of several drafts with one id, the last counts and the others are reported unchanged. */
  async saveAll(
    scope: string,
    drafts: readonly Draft[],
  ): Promise<{ added: number; updated: number; unchanged: number; notices: string[] }> {
    const changes: Draft[] = [];
    for (const draft of new Map(drafts.map((each) => [each.id, each])).values()) {
      if (!(await this.ifUnchanged(scope, draft))) changes.push(draft);
    }
    const counts = { added: 0, updated: 0, unchanged: drafts.length - changes.length };
    if (changes.length === 0) return { ...counts, notices: [] };

    const ids = changes.map(({ id }) => id);
    const { notices } = await this.indexer.track(scope, ids, async () => {
      for (const draft of changes) counts[(await this.store.save(scope, draft)).outcome] += 1;
    });
    return { ...counts, notices };
  }

  async delete(scope: string, id: string): Promise<void> {
    await this.indexer.track(scope, [id], () => this.store.delete(scope, id));
  }

  private async ifUnchanged(scope: string, draft: Draft): Promise<Saved | undefined> {
    const memory = await this.store.get(scope, draft.id);
    return memory && isUnchanged(memory, draft.apply(memory)) ? { memory, outcome: 'unchanged' } : undefined;
  }
}
