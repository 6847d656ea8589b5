import type { Bus } from '@precedent/bus';
import {
  CacheEntry,
  digest,
  FindNearMatches,
  inBatches,
  KeepEntries,
  LIMITS,
  LookUpEntries,
  messageOf,
  type KeptEntry,
  type Likeness,
  type NearMatch,
  type Scope,
} from '@precedent/contracts';
import { redactFields } from '@precedent/redaction';
import { z } from 'zod';
import type { Journal } from '../notes/review-notes.js';

const KEYS_PER_REQUEST = 500;
const PROBES_PER_REQUEST = 8;
const PROMPTLY = { timeoutMs: 5000 };
/** The embedding model may have to load. */
const WHILE_EMBEDDING = { timeoutMs: 45_000 };

const Written = z.array(CacheEntry.pick({ findings: true, questions: true, lookups: true }));

/** One review's use of the cache service. After one failure it asks no more, and the review says so once. */
export class CacheClient {
  isDown = false;

  constructor(
    private readonly bus: Bus,
    private readonly scope: Scope,
    private readonly epoch: number,
    private readonly journal: Journal,
  ) {}

  async lookUp(keys: Iterable<string>): Promise<Map<string, CacheEntry>> {
    const found = new Map<string, CacheEntry>();
    for (const batch of inBatches(new Set(keys), KEYS_PER_REQUEST)) {
      const reply = await this.attempt(() =>
        this.bus.request(
          LookUpEntries,
          { scope: this.scope, keys: batch.map((key) => this.inEpoch(key)) },
          PROMPTLY,
        ),
      );
      batch.forEach((key, at) => {
        const entry = reply?.entries[at];
        if (entry) found.set(key, entry);
      });
    }
    return found;
  }

  async nearMatches(probes: readonly Likeness[]): Promise<(NearMatch | undefined)[]> {
    const matches: (NearMatch | undefined)[] = [];
    for (const batch of inBatches(probes, PROBES_PER_REQUEST)) {
      const reply = await this.attempt(() =>
        this.bus.request(
          FindNearMatches,
          { scope: this.scope, probes: batch.map((probe) => this.shelved(probe)) },
          WHILE_EMBEDDING,
        ),
      );
      matches.push(...batch.map((_, at) => reply?.matches[at] ?? undefined));
    }
    return matches;
  }

  async keep(kept: readonly KeptEntry[]): Promise<void> {
    if (this.isDown) return;
    const stored = kept.map(({ key, entry, likeness }) => ({
      key: this.inEpoch(key),
      entry,
      likeness: likeness && this.shelved(likeness),
    }));
    const fitting = (await redacted(stored)).filter(
      (one) => Buffer.byteLength(JSON.stringify(one)) <= LIMITS.messageBytes / 2,
    );
    for (const entries of inBatches(fitting)) {
      await this.attempt(() => this.bus.request(KeepEntries, { scope: this.scope, entries }, PROMPTLY));
    }
  }

  /** The epoch belongs to one data folder, so it is added here, and a marker's keys do without it. */
  private inEpoch(key: string): string {
    return digest([this.epoch, key]);
  }

  private shelved({ shelves, rows }: Likeness): Likeness {
    return { shelves: shelves.map((shelf) => this.inEpoch(shelf)), rows };
  }

  private async attempt<T>(ask: () => Promise<T>): Promise<T | undefined> {
    if (this.isDown) return undefined;
    try {
      return await ask();
    } catch (error) {
      this.isDown = true;
      this.journal.notice(`The review cache was not used: ${messageOf(error)}`);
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
