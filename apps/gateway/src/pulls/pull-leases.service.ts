import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import type { PullRef } from '@precedent/contracts';
import { keyOf } from '@precedent/hosts';
import { pruneLeases, Records, withLease } from '@precedent/records';
import { Runtime } from '@precedent/service';
import { log } from '@precedent/telemetry';
import { RecentReads } from './recent-reads.js';

const PRUNE_EVERY_MS = 3_600_000;

/**
 * Reading a discussion and writing to it must not interleave between replicas, or both would post. Workflow's own
 * lease is not enough, since a request goes on here after its caller has died or given up.
 */
@Injectable()
export class PullLeases implements OnApplicationBootstrap, OnModuleDestroy {
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly records: Records,
    private readonly runtime: Runtime,
    private readonly recentReads: RecentReads,
  ) {}

  onApplicationBootstrap(): void {
    if (!this.runtime.isServer) return;
    this.timer = setInterval(() => {
      pruneLeases(this.records, ['pull']).catch((error: unknown) => {
        log.warn({ err: error }, 'Old leases could not be deleted');
      });
    }, PRUNE_EVERY_MS);
  }

  onModuleDestroy(): void {
    clearInterval(this.timer);
  }

  /** The host's client confirms the lease before each write. What was read before this turn is not reused after it. */
  inTurn<T>(ref: PullRef, work: () => Promise<T>): Promise<T> {
    return withLease(this.records, ['pull', ...keyOf(ref)], () => {
      this.recentReads.take(ref);
      return work();
    });
  }
}
