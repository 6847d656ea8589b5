import { Injectable } from '@nestjs/common';
import type { Memory, Outcome } from '@precedent/contracts';
import { Indexer } from '../indexing/indexer.service.js';
import { applied, type Draft } from '../store/draft.js';
import { MemoryStore } from '../store/memory.store.js';
import { present } from '../store/present.js';

export interface Saved {
  /** One for each draft. */
  readonly outcomes: Outcome[];
  readonly notices: string[];
}

export interface Revised {
  readonly memory: Memory;
  readonly outcome: Outcome;
  readonly notices: string[];
}

/** Every change to a memory passes here: first into the records, then into the index. */
@Injectable()
export class MemoryWriter {
  constructor(
    private readonly store: MemoryStore,
    private readonly indexer: Indexer,
  ) {}

  /** Answers with the memory of the first draft, as it then stands. */
  async save(scope: string, draft: Draft, ...others: Draft[]): Promise<Revised> {
    const { outcomes, notices } = await this.saveAll(scope, [draft, ...others]);
    const memory = present(scope, await this.store.find(scope, draft.id));
    return { memory, outcome: outcomes[0] ?? 'unchanged', notices };
  }

  /** Applies the drafts in order. If none would change anything, nothing is written and no model is loaded. */
  async saveAll(scope: string, drafts: readonly Draft[]): Promise<Saved> {
    if (!(await this.wouldChange(scope, drafts)))
      return { outcomes: drafts.map(() => 'unchanged'), notices: [] };
    const ids = [...new Set(drafts.map(({ id }) => id))];
    const { result, notices } = await this.indexer.track(scope, ids, async () => {
      const outcomes: Outcome[] = [];
      for (const draft of drafts) outcomes.push(await this.store.save(scope, draft));
      return outcomes;
    });
    return { outcomes: result, notices };
  }

  /** Answers with notices, of which there are none once the index has dropped them too. */
  async delete(scope: string, ids: readonly string[]): Promise<string[]> {
    if (ids.length === 0) return [];
    const { notices } = await this.indexer.track(scope, ids, async () => {
      for (const id of ids) await this.store.delete(scope, id);
    });
    return notices;
  }

  private async wouldChange(scope: string, drafts: readonly Draft[]): Promise<boolean> {
    const at = new Date().toISOString();
    for (const draft of drafts) {
      const current = await this.store.get(scope, draft.id);
      if (applied(draft, current, at) !== current) return true;
    }
    return false;
  }
}
