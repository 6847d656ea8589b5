import { Injectable } from '@nestjs/common';
import { digest, type Scope } from '@precedent/contracts';
import { Records, type Collection } from '@precedent/records';
import { z } from 'zod';
import { MemoryStore } from '../store/memory.store.js';
import { WordingsStore } from '../store/wordings.store.js';
import { MemoryWriter } from '../writing/memory.writer.js';

const COPY_PREFIX = 'committed:';
const DAY_MS = 24 * 60 * 60_000;
const KEPT_UNUSED_MS = 7 * DAY_MS;

/** Keyed by scope and version. Written before the first row, so that a copy which is never finished goes too. */
const Copy = z.object({ usedAt: z.number(), isComplete: z.boolean() });

/** The scope that holds the copy. It belongs to no organisation, so nothing in it is ever shared. */
export function copyScope(scope: Scope, version: string): Scope {
  return COPY_PREFIX + digest([scope, version]);
}

export function isCopyScope(scope: Scope): boolean {
  return scope.startsWith(COPY_PREFIX);
}

/**
 * A searchable copy of each version of `.precedent/memory.jsonl` that reviews use. It is apart from the scope's own
 * memory, and can be made again from the repository.
 */
@Injectable()
export class CommittedCopies {
  private readonly copies: Collection<z.infer<typeof Copy>>;

  constructor(
    private readonly store: MemoryStore,
    private readonly wordings: WordingsStore,
    private readonly writer: MemoryWriter,
    records: Records,
  ) {
    this.copies = records.collection({ name: 'memory-committed-copies', schema: Copy });
  }

  /** Whether the version is indexed. */
  async open(scope: Scope, version: string): Promise<boolean> {
    const known = await this.copies.get([scope, version]);
    if (known && Date.now() - known.usedAt < DAY_MS) return known.isComplete;
    const copy = await this.copies.update([scope, version], (now) => ({
      usedAt: Date.now(),
      isComplete: now?.isComplete ?? false,
    }));
    await this.removeUnused(scope);
    return copy.isComplete;
  }

  async complete(scope: Scope, version: string): Promise<void> {
    await this.copies.put([scope, version], { usedAt: Date.now(), isComplete: true });
  }

  /** Erases the copies of memories that the scope forgets. */
  async forget(scope: Scope, ids: readonly string[]): Promise<void> {
    for (const { key } of await Array.fromAsync(this.copies.list([scope])))
      await this.remove(copyScope(scope, key[1] ?? ''), ids);
  }

  private async removeUnused(scope: Scope): Promise<void> {
    for (const { key, value } of await Array.fromAsync(this.copies.list([scope]))) {
      if (Date.now() - value.usedAt < KEPT_UNUSED_MS) continue;
      // First, so that a review which comes meanwhile does not take half a copy for a whole one.
      await this.copies.put(key, { ...value, isComplete: false });
      const copy = copyScope(scope, key[1] ?? '');
      await this.remove(
        copy,
        (await this.store.all(copy)).map(({ id }) => id),
      );
      await this.copies.delete(key);
    }
  }

  private async remove(copy: Scope, ids: readonly string[]): Promise<void> {
    await this.wordings.drop(copy, new Set(ids));
    await this.writer.delete(copy, ids);
  }
}
