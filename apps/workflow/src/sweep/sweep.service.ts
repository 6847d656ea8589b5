import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import { Settings } from '@precedent/config';
import {
  digest,
  DigestPullActivity,
  FindHostedScopes,
  hasCode,
  ListPulls,
  LocateHostedRepository,
  PullChanged,
  type ListedPull,
  type RepositoryRef,
} from '@precedent/contracts';
import { keyOf } from '@precedent/hosts';
import { pruneLeases, Records, withLease } from '@precedent/records';
import { Runtime } from '@precedent/service';
import { log } from '@precedent/telemetry';
import { Learner } from '../learning/learner.service.js';
import { Watchlist, type Watched } from '../repositories/watchlist.store.js';

/** A host's clock may differ from ours, and its lists may lag. */
const OVERLAP_MS = 60_000;
const GATEWAY_POLL_MS = 1000;

/** Finds what webhooks missed, and reactions, for which there are none. It only ever says "look at this". */
@Injectable()
export class Sweep implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly stopping = new AbortController();
  private running: Promise<void> | undefined;

  constructor(
    private readonly bus: Bus,
    private readonly settings: Settings,
    private readonly runtime: Runtime,
    private readonly records: Records,
    private readonly watchlist: Watchlist,
    private readonly learner: Learner,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    if (!this.runtime.isServer || this.settings.hosts.sweepMs === 0) return;
    // A wrong address stops the start, if the gateway is up to say so.
    const isWatching = await this.watchListed();
    this.running = this.repeat(isWatching);
  }

  async onModuleDestroy(): Promise<void> {
    this.stopping.abort();
    await this.running;
  }

  private async sweep(): Promise<void> {
    await withLease(this.records, ['sweep'], async () => {
      for (const watched of await this.watchlist.all()) {
        if (this.stopping.signal.aborted) return;
        // Another replica has just been here.
        if (Date.now() - Date.parse(watched.sweptAt) < this.settings.hosts.sweepMs / 2) continue;
        await this.sweepOne(watched).catch((error: unknown) => {
          log.warn({ repository: keyOf(watched.repository).join('/'), err: error }, 'A sweep failed');
        });
      }
      await pruneLeases(this.records, ['pull-state'], this.stopping.signal);
    });
  }

  /** Watches the repositories of PRECEDENT_REPOSITORIES. False while the gateway does not answer. */
  private async watchListed(): Promise<boolean> {
    try {
      // Asked even with none listed, so that the first sweep waits for the gateway.
      await this.bus.request(FindHostedScopes, {});
      for (const address of this.settings.hosts.repositories) {
        const { repository } = await this.bus.request(LocateHostedRepository, { address });
        await this.watchlist.add(repository);
        await this.learner.meet(repository);
      }
      return true;
    } catch (error) {
      if (hasCode(error, 'unavailable')) return false;
      throw error;
    }
  }

  private async repeat(wasWatching: boolean): Promise<void> {
    const { signal } = this.stopping;
    for (let isWatching = wasWatching; !signal.aborted;) {
      isWatching ||= await this.watchListed().catch((error: unknown) => {
        log.error(
          { err: error },
          'Not all of PRECEDENT_REPOSITORIES is swept. Correct it, and restart workflow',
        );
        return true;
      });
      if (isWatching) {
        await this.sweep().catch((error: unknown) => {
          log.warn({ err: error }, 'The sweep failed');
        });
      }
      const pauseMs = isWatching ? this.settings.hosts.sweepMs : GATEWAY_POLL_MS;
      await sleep(pauseMs, undefined, { signal }).catch(() => undefined);
    }
  }

  private async sweepOne({ repository, sweptAt, polled }: Watched): Promise<void> {
    const noticedAt = new Date().toISOString();
    const notice = (number: number, state: string): Promise<void> =>
      this.bus.publish(
        PullChanged,
        { pull: { ...repository, number }, noticedAt },
        digest([keyOf(repository), number, state]),
      );

    const since = new Date(Date.parse(sweptAt) - OVERLAP_MS).toISOString();
    for await (const { number } of this.changedSince(repository, since)) await notice(number, noticedAt);
    await this.watchlist.markSwept(repository, noticedAt);

    for (const { number } of polled) {
      const ref = { ...repository, number };
      try {
        // The bus drops what it has been told lately, so nothing comes of a pull request where nothing happened.
        await notice(number, await this.bus.request(DigestPullActivity, { ref }));
      } catch (error) {
        if (!hasCode(error, 'not-found')) throw error;
        await this.watchlist.poll(ref, false);
      }
    }
  }

  private async *changedSince(repository: RepositoryRef, since: string): AsyncGenerator<ListedPull> {
    let cursor: string | undefined;
    do {
      const { items, next } = await this.bus.request(ListPulls, { repository, order: 'updated', cursor });
      const changed = items.filter(({ updatedAt }) => updatedAt >= since);
      yield* changed;
      cursor = changed.length === items.length ? next : undefined;
    } while (cursor);
  }
}
