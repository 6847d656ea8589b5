import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { Settings } from '@precedent/config';
import type { Embedding } from '@precedent/search-index';
import { inSpan, log } from '@precedent/telemetry';
import { QUANTIZED } from './download.js';
import { Embedder } from './embedder.service.js';
import { folderOf } from './load-model.js';
import { ModelProcess } from './model-process.js';

/**
 * Embeds the code under review with the default model's 8-bit weights, which load and run several times faster.
 * Memories keep the full weights. For any other model, or without those weights, this is the usual embedder.
 */
@Injectable()
export class QuickEmbedder implements OnApplicationShutdown {
  private readonly closing = new AbortController();
  private quick: Promise<ModelProcess | undefined> | undefined;

  constructor(
    private readonly embedder: Embedder,
    private readonly settings: Settings,
  ) {}

  /** The vectors are comparable with those of `model`, which the usual embedder has named. */
  async embed(model: string, texts: readonly string[]): Promise<Embedding[] | undefined> {
    const quick = await (this.quick ??= this.start());
    const embeddings = await inSpan('memory.embed-query', { texts: texts.length }, async () =>
      quick?.embed(texts),
    ).catch((error: unknown) => {
      quick?.stop();
      this.giveUp(error);
    });
    return embeddings?.map(({ vector }) => ({ model, vector })) ?? this.embedder.embed(texts);
  }

  onApplicationShutdown(): void {
    this.closing.abort();
  }

  private async start(): Promise<ModelProcess | undefined> {
    const dir = folderOf(this.settings.embedding);
    if (!this.embedder.isCalibrated || !existsSync(join(dir, QUANTIZED))) return undefined;
    return ModelProcess.start(dir, this.closing.signal, 'quantized').catch((error: unknown) => {
      this.giveUp(error);
      return undefined;
    });
  }

  private giveUp(error: unknown): void {
    this.quick = Promise.resolve(undefined);
    if (!this.closing.signal.aborted)
      log.warn({ err: error }, 'Queries are embedded with the full weights, as the 8-bit ones failed');
  }
}
