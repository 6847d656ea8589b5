import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { Cache, type CacheSpace } from '@precedent/cache';
import { Settings, type EmbeddingSettings } from '@precedent/config';
import { messageOf, type Diagnosis } from '@precedent/contracts';
import type { Embedding } from '@precedent/search-index';
import { inSpan } from '@precedent/telemetry';
import { z } from 'zod';
import { filesOf, isDefaultModel, loadModel } from './load-model.js';
import type { ModelProcess } from './model-process.js';

const KEYWORDS_ONLY = 'none';
/** How long requests wait for a slow download, which then goes on without them. */
const PATIENCE_MS = 30_000;
const DIAGNOSIS_PATIENCE_MS = 100_000;
const RETRY_AFTER_MS = 5 * 60_000;
const ID_TTL_MS = 30 * 24 * 3_600_000;

interface Attempt {
  readonly finished: Promise<unknown>;
  readonly waitedOut: Promise<unknown>;
}

/** The embedding model, loaded on first use. When it cannot be had, callers get nothing and a notice. */
@Injectable()
export class Embedder implements OnApplicationShutdown {
  private readonly settings: EmbeddingSettings;
  /** By the files that were seen to load as that model. */
  private readonly ids: CacheSpace<string>;
  private readonly closing = new AbortController();
  private attempt: Attempt | undefined;
  private model: ModelProcess | undefined;
  private failure: { reason: string; at: number } | undefined;

  constructor(settings: Settings, cache: Cache) {
    this.ids = cache.space({ name: 'embedding-model-ids', version: 1, schema: z.string() });
    this.settings = settings.embedding;
  }

  /** Whether thresholds on cosines mean anything: they were fitted on this model, and others have other scales. */
  get isCalibrated(): boolean {
    return isDefaultModel(this.settings);
  }

  async modelId(): Promise<string | undefined> {
    await this.load()?.waitedOut;
    return this.model?.id;
  }

  /** As `modelId`, but files that have loaded before are not loaded for it. So `embed` may yet fail. */
  async expectedId(): Promise<string | undefined> {
    const isUntried = !this.attempt && this.settings.model.toLowerCase() !== KEYWORDS_ONLY;
    return (isUntried ? await this.ids.get(filesOf(this.settings)) : undefined) ?? this.modelId();
  }

  async embed(texts: readonly string[]): Promise<Embedding[] | undefined> {
    await this.load()?.waitedOut;
    try {
      return await inSpan('memory.embed', { texts: texts.length }, async () => this.model?.embed(texts));
    } catch (error) {
      this.fail(error);
      return undefined;
    }
  }

  /** By text. Each is embedded once, however often it is given. */
  async embedEach(texts: readonly string[]): Promise<Map<string, Embedding | undefined> | undefined> {
    const distinct = [...new Set(texts)];
    const embeddings = await this.embed(distinct);
    return embeddings && new Map(distinct.map((text, at) => [text, embeddings[at]]));
  }

  /** For a caller that has just asked for the model: why it went without, unless that was by choice. */
  notices(): string[] {
    if (this.model || !this.attempt) return [];
    const unavailable = `Memory used keyword search alone, as the embedding model ${this.settings.model}`;
    return [
      this.failure
        ? `${unavailable} is unavailable (${this.failure.reason}). Check the network, or set ` +
          `PRECEDENT_EMBEDDING_MODEL to a folder that holds a model, or to ${KEYWORDS_ONLY}.`
        : `${unavailable} is slow to download. Run "precedent doctor", which waits longer for it.`,
    ];
  }

  async diagnose(): Promise<Diagnosis> {
    const name = 'embeddings';
    const attempt = this.load();
    if (!attempt) return { name, status: 'ok', detail: 'None, by choice: memory searches by keyword.' };
    await within(DIAGNOSIS_PATIENCE_MS, attempt.finished);
    if (this.model) return { name, status: 'ok', detail: `${this.settings.model} loads and runs.` };
    const { model, cacheDir } = this.settings;
    const tooSlow = `${model} is too slow to download. Copy it into ${cacheDir} from another machine.`;
    return { name, status: 'warning', detail: this.failure ? this.notices().join(' ') : tooSlow };
  }

  async onApplicationShutdown(): Promise<void> {
    this.closing.abort();
    await this.attempt?.finished;
  }

  private load(): Attempt | undefined {
    if (this.settings.model.toLowerCase() === KEYWORDS_ONLY) return undefined;
    if (this.attempt && !(this.failure && Date.now() - this.failure.at > RETRY_AFTER_MS)) return this.attempt;

    this.failure = undefined;
    const finished = inSpan('memory.load-model', {}, () => this.start()).then(
      (model) => (this.model = model),
      (error: unknown) => {
        this.fail(error);
      },
    );
    return (this.attempt = { finished, waitedOut: within(PATIENCE_MS, finished) });
  }

  private async start(): Promise<ModelProcess> {
    const files = filesOf(this.settings);
    const model = await loadModel(this.settings, this.closing.signal);
    const isUnchanged = files.some(Boolean) && files.join() === filesOf(this.settings).join();
    if (isUnchanged && (await this.ids.get(files)) !== model.id)
      await this.ids.set(files, model.id, ID_TTL_MS);
    return model;
  }

  private fail(error: unknown): void {
    this.model?.stop();
    this.model = undefined;
    this.failure = { reason: messageOf(error).replace(/\s+/g, ' ').slice(0, 300), at: Date.now() };
  }
}

function within(ms: number, work: Promise<unknown>): Promise<unknown> {
  return Promise.race([work, sleep(ms, undefined, { ref: false })]);
}
