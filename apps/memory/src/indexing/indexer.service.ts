import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { messageOf, type Diagnosis, type MemoryRecord } from '@precedent/contracts';
import { Turns } from '@precedent/records';
import { IndexLost, SearchIndex } from '@precedent/search-index';
import { inSpan, log } from '@precedent/telemetry';
import { Embedder } from '../embedding/embedder.service.js';
import { MemoryStore } from '../store/memory.store.js';
import { ScopeRevisionsStore, type Revision, type Written } from '../store/scope-revisions.store.js';
import { entryOf, fingerprintOf } from './documents.js';
import { embeddedEntries } from './embedded-entries.js';
import { coverageOf, stampFor } from './stamp.js';

/** One request embeds for this long at most, well within the bus's timeout. The next one carries on. */
const EMBEDDING_BUDGET_MS = 30_000;
/** A person who waits for a rebuild sees progress this often. */
const REBUILD_STEP_MS = 10_000;
const EMBEDDING_BATCH = 32;
/** Keeps each write short, since other processes wait for it. */
const KEYWORD_BATCH = 500;

interface Alignment {
  /** The entries to align; all when absent. */
  readonly ids?: readonly string[];
  /** Whether to write even those that look up to date. */
  readonly afresh?: boolean;
  readonly budgetMs?: number;
}

interface Aligned {
  /** Set when this model has embedded all the memories in question. */
  readonly model?: string;
  readonly notices: string[];
  /** How many entries the index gained, or lost. */
  readonly growth: number;
  /** How many are still to be embedded. */
  readonly left: number;
}

export interface Readiness {
  readonly size: number;
  /** Names what the index holds, for as long as that stays the same. Absent while it is changing. */
  readonly version?: string;
  readonly notices: string[];
}

export interface Progress {
  readonly total: number;
  readonly left: number;
  readonly notices: string[];
}

/** Keeps the index in step with the records, and mends it from them whenever it is not. */
@Injectable()
export class Indexer implements OnApplicationShutdown {
  private readonly turns = new Turns();

  constructor(
    private readonly index: SearchIndex,
    private readonly store: MemoryStore,
    private readonly revisions: ScopeRevisionsStore,
    private readonly embedder: Embedder,
  ) {}

  /** Runs `write`, which changes the memories with these ids, then indexes them. */
  track<T>(
    scope: string,
    ids: readonly string[],
    write: () => Promise<T>,
  ): Promise<{ result: T; notices: string[] }> {
    return this.inTurn(scope, async () => {
      const written = await this.revisions.during(scope, write);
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

  /** One step of indexing a scope again, with the model now set. Repeat it without `restart` until none is left. */
  rebuild(scope: string, restart: boolean): Promise<Progress> {
    const step = async (): Promise<Progress> => {
      const revision = await this.revisions.revision(scope);
      const memories = active(await this.store.all(scope));
      if (!revision) return { total: 0, left: 0, notices: [] };
      // Starting afresh drops the vectors, which a model that fails to load could not replace.
      if (memories.length > 0) await this.embedder.modelId();
      const afresh = restart && this.embedder.notices().length === 0;
      const { model, left } = await this.align(scope, revision, memories, {
        afresh,
        budgetMs: REBUILD_STEP_MS,
      });
      if (revision.settled) await this.index.stamp(scope, stampFor(revision.id, memories.length, model));
      return { total: memories.length, left, notices: this.embedder.notices() };
    };
    return againIfLost(() => this.inTurn(scope, step));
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

    const memories = active(await this.store.getMany(scope, ids));
    const { growth, model, notices } = await this.align(scope, after, memories, { ids });
    if (alone && after.settled && (known ?? wasBlank)) {
      const fitsTheRest = state.size === 0 || model === known?.model;
      const covering = memories.length === 0 ? known?.model : fitsTheRest ? model : undefined;
      await this.index.stamp(scope, stampFor(after.id, state.size + growth, covering));
    }
    return notices;
  }

  private async mend(scope: string): Promise<Readiness> {
    const revision = await this.revisions.revision(scope);
    if (!revision) return { size: 0, notices: [] };

    const state = await this.index.state(scope);
    const known = coverageOf(state, revision.id);
    if (known) {
      const model = state.size > 0 ? await this.embedder.expectedId() : undefined;
      if (model === undefined || model === known.model) {
        return { size: state.size, version: state.stamp, notices: [] };
      }
    }

    return inSpan('memory.mend-index', {}, async () => {
      const memories = active(await this.store.all(scope));
      const { model, notices } = await this.align(scope, revision, memories);
      if (revision.settled) await this.index.stamp(scope, stampFor(revision.id, memories.length, model));
      return { size: memories.length, notices };
    });
  }

  /** Makes the entries with these ids, or all entries, match `memories`, which were read at `revision`. */
  private async align(
    scope: string,
    revision: Revision,
    memories: readonly MemoryRecord[],
    { ids, afresh = false, budgetMs = EMBEDDING_BUDGET_MS }: Alignment = {},
  ): Promise<Aligned> {
    const held = new Map((await this.index.summarise(scope, ids)).map((summary) => [summary.id, summary]));
    const stale = new Set(
      memories.filter((memory) => afresh || held.get(memory.id)?.fingerprint !== fingerprintOf(memory)),
    );
    const gone = [...new Set(held.keys()).difference(new Set(memories.map(({ id }) => id)))];

    // Keywords go in first, so that everything can be found however far the embedding gets.
    if (gone.length > 0) await this.index.remove(scope, gone);
    for (const batch of chunks([...stale], KEYWORD_BATCH)) await this.index.upsert(scope, batch.map(entryOf));

    const model = memories.length > 0 ? await this.embedder.modelId() : undefined;
    const unembedded = model
      ? memories.filter((memory) => stale.has(memory) || held.get(memory.id)?.model !== model)
      : [];
    const left = await this.embed(scope, unembedded, budgetMs);

    // If the records moved on meanwhile, these writes may have undone another process's newer ones.
    const wrote = gone.length + stale.size + unembedded.length > 0;
    if (wrote && (await this.revisions.revision(scope))?.id !== revision.id)
      await this.revisions.invalidate(scope);

    const backlog = `Memories still to be embedded, and found by keyword until then: ${left}. Each recall embeds more.`;
    return {
      growth: memories.length - held.size,
      left,
      model: left === 0 ? model : undefined,
      notices: [...(memories.length > 0 ? this.embedder.notices() : []), ...(left > 0 ? [backlog] : [])],
    };
  }

  /** Returns how many are left. */
  private async embed(scope: string, pending: readonly MemoryRecord[], budgetMs: number): Promise<number> {
    const deadline = performance.now() + budgetMs;
    let left = pending.length;
    for (const batch of chunks(pending, EMBEDDING_BATCH)) {
      if (performance.now() > deadline) break;
      const entries = await embeddedEntries(batch, this.embedder);
      if (!entries) break;
      await this.index.upsert(scope, entries);
      left -= batch.length;
    }
    return left;
  }

  /** Requests of one process take turns at a scope, so that they do not embed the same memories twice. */
  private async inTurn<T>(scope: string, work: () => Promise<T>): Promise<T> {
    using held = new DisposableStack();
    held.use(await this.turns.take(scope));
    return await work();
  }
}

async function againIfLost<T>(work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof IndexLost)) throw error;
    log.warn({ err: error }, 'The index is being rebuilt from the records');
    return work();
  }
}

function active(memories: readonly MemoryRecord[]): MemoryRecord[] {
  return memories.filter(({ status }) => status === 'active');
}

function* chunks<T>(items: readonly T[], size: number): Generator<T[]> {
  for (let at = 0; at < items.length; at += size) yield items.slice(at, at + size);
}
