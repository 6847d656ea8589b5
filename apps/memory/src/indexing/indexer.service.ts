import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { messageOf, type Diagnosis } from '@precedent/contracts';
import { IndexLost, SearchIndex, type Entry } from '@precedent/search-index';
import { inSpan, log } from '@precedent/telemetry';
import { Embedder } from '../embedding/embedder.service.js';
import { Ledger, type Revision, type Written } from '../store/ledger.store.js';
import { MemoryStore } from '../store/memory.store.js';
import type { StoredMemory } from '../store/stored-memory.js';
import { denseText, fingerprintOf, keywordText, memoryDocument, type Document } from './documents.js';
import { coverageOf, stampFor } from './stamp.js';

/** One request embeds for this long at most, well within the bus's timeout. The next one carries on. */
const EMBEDDING_BUDGET_MS = 30_000;
const EMBEDDING_BATCH = 32;
/** Keeps each write short, since other processes wait for it. */
const KEYWORD_BATCH = 500;

interface Indexable {
  readonly entry: Entry;
  readonly document: Document;
}

interface Aligned {
  /** Set when this model has embedded all the memories in question. */
  readonly model?: string;
  readonly notices: string[];
  /** How many entries the index gained, or lost. */
  readonly growth: number;
}

export interface Readiness {
  readonly empty: boolean;
  readonly notices: string[];
}

/** Keeps the index in step with the records, and mends it from them whenever it is not. */
@Injectable()
export class Indexer implements OnApplicationShutdown {
  private readonly turns = new Map<string, Promise<unknown>>();

  constructor(
    private readonly index: SearchIndex,
    private readonly store: MemoryStore,
    private readonly ledger: Ledger,
    private readonly embedder: Embedder,
  ) {}

  /** Runs `write`, which changes the memories with these ids, then indexes them. */
  track<T>(
    scope: string,
    ids: readonly string[],
    write: () => Promise<T>,
  ): Promise<{ result: T; notices: string[] }> {
    return this.inTurn(scope, async () => {
      const written = await this.ledger.during(scope, write);
      const notices = await againIfLost(() => this.follow(scope, ids, written)).catch((error: unknown) => [
        `The change is stored, but the search index will only catch up at the next recall: ${messageOf(error)}`,
      ]);
      return { result: written.result, notices };
    });
  }

  /** Runs `search` on an index that is up to date. When nothing is wrong, making sure costs two small reads. */
  whenReady<T>(scope: string, search: (readiness: Readiness) => Promise<T>): Promise<T> {
    return againIfLost(async () => search(await this.inTurn(scope, () => this.mend(scope))));
  }

  async diagnose(): Promise<Diagnosis> {
    const name = 'index';
    try {
      await againIfLost(() => this.index.state(''));
      return { name, status: 'ok', detail: 'It opens, and mends itself from the records when it must.' };
    } catch (error) {
      return {
        name,
        status: 'error',
        detail: `It cannot be opened; check PRECEDENT_HOME: ${messageOf(error)}`,
      };
    }
  }

  onApplicationShutdown(): Promise<void> {
    return this.index.close();
  }

  private async follow(scope: string, ids: readonly string[], written: Written<unknown>): Promise<string[]> {
    const { before, after, alone } = written;
    const state = await this.index.state(scope);
    const wasBlank = before === undefined && state.size === 0;
    const known = before === undefined ? undefined : coverageOf(state, before);

    const memories = await this.store.getMany(scope, ids);
    const { growth, model, notices } = await this.align(scope, after, memories, ids);
    if (alone && after.settled && (known ?? wasBlank)) {
      const fitsTheRest = state.size === 0 || model === known?.model;
      const covering = memories.length === 0 ? known?.model : fitsTheRest ? model : undefined;
      await this.index.stamp(scope, stampFor(after.id, state.size + growth, covering));
    }
    return notices;
  }

  private async mend(scope: string): Promise<Readiness> {
    const revision = await this.ledger.revision(scope);
    if (!revision) return { empty: true, notices: [] };

    const state = await this.index.state(scope);
    const known = coverageOf(state, revision.id);
    if (known) {
      const model = state.size > 0 ? await this.embedder.modelId() : undefined;
      if (model === undefined || model === known.model) return { empty: state.size === 0, notices: [] };
    }

    return inSpan('memory.mend-index', {}, async () => {
      const memories = await this.store.all(scope);
      const { model, notices } = await this.align(scope, revision, memories);
      if (revision.settled) await this.index.stamp(scope, stampFor(revision.id, memories.length, model));
      return { empty: memories.length === 0, notices };
    });
  }

  /** Makes the entries with these ids, or all entries, match `memories`, which were read at `revision`. */
  private async align(
    scope: string,
    revision: Revision,
    memories: readonly StoredMemory[],
    ids?: readonly string[],
  ): Promise<Aligned> {
    const held = new Map((await this.index.summarise(scope, ids)).map((summary) => [summary.id, summary]));
    const wanted = memories.map(indexable);
    const isStale = ({ entry }: Indexable): boolean => held.get(entry.id)?.fingerprint !== entry.fingerprint;
    const stale = wanted.filter(isStale).map(({ entry }) => entry);
    const gone = [...new Set(held.keys()).difference(new Set(memories.map(({ id }) => id)))];

    // Keywords go in first, so that everything can be found however far the embedding gets.
    if (gone.length > 0) await this.index.remove(scope, gone);
    for (const batch of chunks(stale, KEYWORD_BATCH)) await this.index.upsert(scope, batch);

    const model = wanted.length > 0 ? await this.embedder.modelId() : undefined;
    const unembedded = model
      ? wanted.filter((one) => isStale(one) || held.get(one.entry.id)?.model !== model)
      : [];
    const left = await this.embed(scope, unembedded);

    // If the records moved on meanwhile, these writes may have undone another process's newer ones.
    const wrote = gone.length + stale.length + unembedded.length > 0;
    if (wrote && (await this.ledger.revision(scope))?.id !== revision.id) await this.ledger.invalidate(scope);

    const backlog = `Memories still to be embedded, and found by keyword until then: ${left}. Each recall embeds more.`;
    return {
      growth: wanted.length - held.size,
      model: left === 0 ? model : undefined,
      notices: [...(wanted.length > 0 ? this.embedder.notices() : []), ...(left > 0 ? [backlog] : [])],
    };
  }

  /** Returns how many are left. */
  private async embed(scope: string, pending: readonly Indexable[]): Promise<number> {
    const deadline = performance.now() + EMBEDDING_BUDGET_MS;
    let left = pending.length;
    for (const batch of chunks(pending, EMBEDDING_BATCH)) {
      if (performance.now() > deadline) break;
      const embeddings = await this.embedder.embed(batch.map(({ document }) => denseText(document)));
      if (!embeddings) break;
      await this.index.upsert(
        scope,
        batch.map(({ entry }, at) => ({ ...entry, embedding: embeddings[at] })),
      );
      left -= batch.length;
    }
    return left;
  }

  /** Requests of one process take turns at a scope, so that they do not embed the same memories twice. */
  private inTurn<T>(scope: string, work: () => Promise<T>): Promise<T> {
    const turn = (this.turns.get(scope) ?? Promise.resolve()).then(work, work).finally(() => {
      if (this.turns.get(scope) === turn) this.turns.delete(scope);
    });
    this.turns.set(scope, turn);
    return turn;
  }
}

async function againIfLost<T>(work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof IndexLost)) throw error;
    log.warn(`${error.message} It is being rebuilt from the records.`);
    return work();
  }
}

function indexable(memory: StoredMemory): Indexable {
  const document = memoryDocument(memory);
  return {
    document,
    entry: { id: memory.id, fingerprint: fingerprintOf(document), text: keywordText(document) },
  };
}

function* chunks<T>(items: readonly T[], size: number): Generator<T[]> {
  for (let at = 0; at < items.length; at += size) yield items.slice(at, at + size);
}
