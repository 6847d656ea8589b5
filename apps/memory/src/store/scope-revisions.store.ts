import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Records, type Collection, type RecordKind } from '@precedent/records';
import { z } from 'zod';

/** A writer that has not finished by now is taken to have crashed. */
const LEASE_MS = 60_000;

const Writer = z.object({ id: z.string(), since: z.number() });
type Writer = z.infer<typeof Writer>;

const StoredRevision = z.object({
  revision: z.string(),
  previous: z.string().optional(),
  writers: z.array(Writer),
});
type StoredRevision = z.infer<typeof StoredRevision>;

export interface Revision {
  readonly id: string;
  /** False while somebody is writing, when one id may stand for several states of the memories. */
  readonly settled: boolean;
}

export interface Written<T> {
  readonly result: T;
  /** The revision before the write; absent for a scope's first. */
  readonly before: string | undefined;
  readonly after: Revision;
  /** Whether this write is all that happened between the two. */
  readonly alone: boolean;
}

export const REVISIONS: RecordKind<StoredRevision> = {
  name: 'memory-ledger',
  schema: StoredRevision,
  // New revisions, so that the index from before the restore does not pass for current.
  renew: (keys) => keys.map((key) => ({ key, value: { revision: randomUUID(), writers: [] } })),
};

/**
 * One small record for each scope, whose revision changes before and after any of its memories does.
 * Reading it is enough to tell whether the index is up to date, even if a writer died halfway.
 */
@Injectable()
export class ScopeRevisionsStore {
  private readonly entries: Collection<StoredRevision>;

  constructor(records: Records) {
    this.entries = records.collection(REVISIONS);
  }

  /** Undefined for a scope that has never held a memory. */
  async revision(scope: string): Promise<Revision | undefined> {
    const entry = await this.entries.get([scope]);
    return entry && revisionOf(entry);
  }

  /** Those that have ever held a memory, but for the ones that only index a version of a committed memory file. */
  async scopes(): Promise<string[]> {
    const all = await Array.fromAsync(this.entries.list(), ({ key }) => key[0] ?? '');
    return all.filter((scope) => !/^committed:[0-9a-f]{32}$/.test(scope));
  }

  async during<T>(scope: string, write: () => Promise<T>): Promise<Written<T>> {
    const writer = { id: randomUUID(), since: Date.now() };
    const begun = await this.advance(scope, (writers) => [...writers, writer]);
    const result = await write();
    const ended = await this.advance(scope, (writers) => writers.filter(({ id }) => id !== writer.id));
    return {
      result,
      before: begun.previous,
      after: revisionOf(ended),
      alone: ended.previous === begun.revision,
    };
  }

  /** Makes everyone check the index against the records again. */
  async invalidate(scope: string): Promise<void> {
    await this.advance(scope, (writers) => writers);
  }

  private advance(scope: string, change: (writers: Writer[]) => Writer[]): Promise<StoredRevision> {
    const revision = randomUUID();
    return this.entries.update([scope], (current) => ({
      revision,
      previous: current?.revision,
      writers: change(current?.writers.filter(isAlive) ?? []),
    }));
  }
}

function revisionOf({ revision, writers }: StoredRevision): Revision {
  return { id: revision, settled: !writers.some(isAlive) };
}

function isAlive({ since }: Writer): boolean {
  return Math.abs(Date.now() - since) < LEASE_MS;
}
