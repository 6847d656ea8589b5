import type { Bus } from '@precedent/bus';
import {
  CacheEntry,
  FindNearMatches,
  inBatches,
  KeepEntries,
  LIMITS,
  LookUpEntries,
  messageOf,
  type CacheAsker,
  type KeptEntry,
  type LongEdit,
  type NearMatch,
} from '@precedent/contracts';
import { redactFields } from '@precedent/redaction';
import { z } from 'zod';
import type { ReviewNotes } from '../notes/review-notes.js';

const KEYS_PER_REQUEST = 500;
const EDITS_PER_REQUEST = 8;
const PROMPTLY = { timeoutMs: 5000 };
/** The embedding model may have to load. */
const WHILE_EMBEDDING = { timeoutMs: 45_000 };

const Written = z.array(CacheEntry.pick({ findings: true, questions: true, lookups: true }));

/** One review's use of the cache service. After one failure it asks no more, and the review says so once. */
export class CacheClient {
  isDown = false;

  constructor(
    private readonly bus: Bus,
    private readonly asker: CacheAsker,
    private readonly notes: ReviewNotes,
  ) {}

  async lookUp(keys: Iterable<string>): Promise<Map<string, CacheEntry>> {
    const found = new Map<string, CacheEntry>();
    for (const batch of inBatches(new Set(keys), KEYS_PER_REQUEST)) {
      const reply = await this.attempt(() =>
        this.bus.request(LookUpEntries, { ...this.asker, keys: batch }, PROMPTLY),
      );
      batch.forEach((key, at) => {
        const entry = reply?.entries[at];
        if (entry) found.set(key, entry);
      });
    }
    return found;
  }

  async nearMatches(edits: readonly LongEdit[]): Promise<(NearMatch | undefined)[]> {
    const matches: (NearMatch | undefined)[] = [];
    for (const batch of inBatches(edits, EDITS_PER_REQUEST)) {
      const reply = await this.attempt(() =>
        this.bus.request(FindNearMatches, { ...this.asker, edits: batch }, WHILE_EMBEDDING),
      );
      matches.push(...batch.map((_, at) => reply?.matches[at] ?? undefined));
    }
    return matches;
  }

  async keep(kept: readonly KeptEntry[]): Promise<void> {
    if (this.isDown) return;
    const fitting = (await redacted(kept)).filter(
      (one) => Buffer.byteLength(JSON.stringify(one)) <= LIMITS.messageBytes / 2,
    );
    for (const entries of inBatches(fitting)) {
      await this.attempt(() => this.bus.request(KeepEntries, { ...this.asker, entries }, PROMPTLY));
    }
  }

  private async attempt<T>(ask: () => Promise<T>): Promise<T | undefined> {
    if (this.isDown) return undefined;
    try {
      return await ask();
    } catch (error) {
      this.isDown = true;
      this.notes.notice(`The review cache was not used: ${messageOf(error)}`);
      return undefined;
    }
  }
}

/** The code came redacted from the gateway, but a model may write anything. */
async function redacted(kept: readonly KeptEntry[]): Promise<KeptEntry[]> {
  const written = kept.map(({ entry: { findings, questions, lookups } }) => ({
    findings,
    questions,
    lookups,
  }));
  const isEmpty = written.every((lists) => Object.values(lists).every(({ length }) => length === 0));
  const safe = isEmpty ? written : await redactFields(Written, written);
  return kept.map((one, at) => ({ ...one, entry: { ...one.entry, ...safe[at] } }));
}
