import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Bus, EventAbandoned, type DeadLetter, type Subscription } from '@precedent/bus';
import { Settings } from '@precedent/config';
import { CloseChange, ReviewPublished } from '@precedent/contracts';
import { Runtime } from '@precedent/service';
import { log } from '@precedent/telemetry';
import { z } from 'zod';
import { DAY_MS, hasExpired } from './expiry.js';
import { PendingReplies } from './posts/pending-replies.service.js';
import { Posts } from './posts/posts.service.js';
import { Jobs } from './reviews/jobs.store.js';
import { Threads } from './slack/threads.store.js';

const ROUND_MS = 60_000;
const ROUNDS_BETWEEN_PURGES = 60;

const About = z.object({ reviewId: z.string().optional(), key: z.string().optional() });

/** Tells a thread when its reply was abandoned or is overdue, and deletes expired records. */
@Injectable()
export class Watchdog implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly stopping = new AbortController();
  private abandoned: Subscription | undefined;
  private running: Promise<void> | undefined;

  constructor(
    private readonly bus: Bus,
    private readonly settings: Settings,
    private readonly runtime: Runtime,
    private readonly threads: Threads,
    private readonly posts: Posts,
    private readonly pendingReplies: PendingReplies,
    private readonly jobs: Jobs,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    if (!this.runtime.isServer || !this.settings.slack.botToken) return;
    this.abandoned = await this.bus.listen(EventAbandoned, (letter) => {
      this.giveUp(letter).catch(logFailure);
    });
    this.running = this.repeat();
  }

  async onModuleDestroy(): Promise<void> {
    this.stopping.abort();
    await this.abandoned?.close();
    await this.running;
  }

  async purge(): Promise<void> {
    for (const job of await this.jobs.list()) {
      const { change } = job;
      if (change?.kind === 'patch' && Date.now() - job.at > DAY_MS) {
        await this.bus.request(CloseChange, { change });
        await this.jobs.update(job, () => ({ change: undefined }));
      }
      if (hasExpired(job)) await this.jobs.remove(job);
    }
    await Promise.all([this.pendingReplies.purge(), this.posts.purge(), this.threads.purge()]);
  }

  private async giveUp({ service, subject, payload }: DeadLetter): Promise<void> {
    if (!['notifier', 'reasoning'].includes(service) || subject === ReviewPublished.name) return;
    const { reviewId, key } = About.parse(JSON.parse(payload));
    const id = reviewId ?? key;
    if (id) await this.pendingReplies.giveUp(id);
  }

  private async repeat(): Promise<void> {
    const { signal } = this.stopping;
    for (let round = 0; await sleep(ROUND_MS, true, { signal }).catch(() => false); round++) {
      await this.pendingReplies.giveUpOnOverdue().catch(logFailure);
      if (round % ROUNDS_BETWEEN_PURGES === 0) await this.purge().catch(logFailure);
    }
  }
}

function logFailure(error: unknown): void {
  log.warn({ err: error }, "Slack's threads could not be looked after");
}
