import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import { Settings } from '@precedent/config';
import { digest, hasCode, PullChanged, type PullRef, type RepositoryRef } from '@precedent/contracts';
import { pruneLeases, Records, withLease } from '@precedent/records';
import { Runtime } from '@precedent/service';
import { log } from '@precedent/telemetry';
import { keyOf } from '../hosts/addresses.js';
import type { Host, PullSummary } from '../hosts/host.js';
import { Hosts } from '../hosts/hosts.service.js';
import { inBackground } from '../hosts/throttling.js';
import { Discussion } from '../pulls/discussion.js';
import { Watchlist, type Watched } from './watchlist.store.js';

/** A host's clock may differ from ours, and its lists may lag. */
const OVERLAP_MS = 60_000;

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
    private readonly hosts: Hosts,
    private readonly watchlist: Watchlist,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    if (!this.runtime.isServer || this.settings.hosts.sweepMs === 0) return;
    for (const address of this.settings.hosts.repositories)
      await this.watchlist.add(this.hosts.repositoryAt(address));
    this.running = this.repeat();
  }

  async onModuleDestroy(): Promise<void> {
    this.stopping.abort();
    await this.running;
  }

  async sweep(): Promise<void> {
    await withLease(this.records, ['sweep'], async () => {
      for (const watched of await this.watchlist.all()) {
        if (this.stopping.signal.aborted) return;
        // Another replica has just been here.
        if (Date.now() - Date.parse(watched.sweptAt) < this.settings.hosts.sweepMs / 2) continue;
        await inBackground(() => this.sweepOne(watched)).catch((error: unknown) => {
          log.warn({ repository: keyOf(watched.repository).join('/'), err: error }, 'A sweep failed');
        });
      }
      await pruneLeases(this.records, ['pull'], this.stopping.signal);
    });
  }

  private async repeat(): Promise<void> {
    const { signal } = this.stopping;
    while (!signal.aborted) {
      await this.sweep().catch((error: unknown) => {
        log.warn({ err: error }, 'The sweep failed');
      });
      await sleep(this.settings.hosts.sweepMs, undefined, { signal }).catch(() => undefined);
    }
  }

  private async sweepOne({ repository, sweptAt, polled }: Watched): Promise<void> {
    const host = await this.hosts.of(repository);
    const noticedAt = new Date().toISOString();
    const notice = (number: number, state: unknown): Promise<void> =>
      this.bus.publish(
        PullChanged,
        { pull: { ...repository, number }, noticedAt },
        digest([keyOf(repository), number, state]),
      );

    const since = new Date(Date.parse(sweptAt) - OVERLAP_MS).toISOString();
    for await (const { number } of changedSince(host, repository, since)) await notice(number, noticedAt);
    await this.watchlist.markSwept(repository, noticedAt);

    for (const { number } of polled) {
      const ref = { ...repository, number };
      try {
        // The bus drops what it has been told lately, so nothing comes of a pull request where nothing happened.
        await notice(number, await quietHappenings(host, ref));
      } catch (error) {
        if (!hasCode(error, 'not-found')) throw error;
        await this.watchlist.poll(ref, false);
      }
    }
  }
}

async function* changedSince(
  host: Host,
  repository: RepositoryRef,
  since: string,
): AsyncGenerator<PullSummary> {
  let cursor: string | undefined;
  do {
    const { items, next } = await host.pulls(repository, 'updated', cursor);
    const changed = items.filter(({ updatedAt }) => updatedAt >= since);
    yield* changed;
    cursor = changed.length === items.length ? next : undefined;
  } while (cursor);
}

/** What can change on a pull request without its host calling it updated. */
async function quietHappenings(host: Host, ref: PullRef): Promise<unknown> {
  const { findings, said, threads } = await Discussion.read(host, ref);
  const votes = [];
  for (const { comment } of findings) votes.push(comment.mayHaveVotes ? await host.votes(ref, comment) : []);
  return [votes, said.map(({ comment }) => comment.id), threads.map(({ isResolved }) => isResolved)];
}
