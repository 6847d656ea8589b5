import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Settings } from '@precedent/config';
import { pruneLeases, Records } from '@precedent/records';
import { Runtime } from '@precedent/service';
import { log } from '@precedent/telemetry';
import { pruneReviews } from './prune-reviews.js';

const HOUR_MS = 3_600_000;

/** In a server, removes old reviews at the start and about once an hour. */
@Injectable()
export class RetentionService implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly stopping = new AbortController();
  private running: Promise<void> | undefined;

  constructor(
    private readonly settings: Settings,
    private readonly runtime: Runtime,
    private readonly records: Records,
  ) {}

  onApplicationBootstrap(): void {
    if (this.runtime.isServer) this.running = this.repeat(this.settings.server.retentionDays);
  }

  async onModuleDestroy(): Promise<void> {
    this.stopping.abort();
    await this.running;
  }

  private async repeat(days: number | undefined): Promise<void> {
    const { signal } = this.stopping;
    while (!signal.aborted) {
      try {
        const reviews = await pruneReviews(this.records, days, { signal });
        if (reviews > 0) log.info({ reviews, days }, 'Removed old reviews');
        await pruneLeases(this.records, ['review'], signal);
      } catch (error) {
        log.warn({ err: error }, 'Old reviews could not be removed; trying again in about an hour');
      }
      // Uneven, so that replicas that started together do not keep doing the same work.
      await sleep(HOUR_MS * (0.5 + Math.random()), undefined, { signal, ref: false }).catch(() => undefined);
    }
  }
}
