import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import { SlackHeard, SlackItem } from '@precedent/contracts';
import { Records, type Collection } from '@precedent/records';
import { Runtime } from '@precedent/service';
import { log } from '@precedent/telemetry';
import { z } from 'zod';
import type { Result } from '../webhooks/delivery-metrics.service.js';

const HOUR_MS = 3_600_000;
/** Far longer than Slack retries, or the bus. */
const KEEP_ENTRY_MS = 7 * 24 * HOUR_MS;
const KEEP_THREAD_MS = 30 * 24 * HOUR_MS;

const Timestamped = z.object({ heardAt: z.iso.datetime() });
type Timestamped = z.infer<typeof Timestamped>;
const Entry = Timestamped.extend({ item: SlackItem });
type Entry = z.infer<typeof Entry>;

type Thread = Pick<SlackItem, 'channel' | 'threadTs'>;

/** Holds what Slack sent until the notifier is done with it, since events on the bus carry only ids. */
@Injectable()
export class Inbox implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly entries: Collection<Entry>;
  /** Keys that have been dealt with. They are a kind of their own, since only a delete erases an item's bytes. */
  private readonly dropped: Collection<Timestamped>;
  /** Threads in which the bot was mentioned, and when somebody last spoke there. */
  private readonly threads: Collection<Timestamped>;
  private timer: NodeJS.Timeout | undefined;
  private purging = Promise.resolve();

  constructor(
    private readonly bus: Bus,
    private readonly runtime: Runtime,
    records: Records,
  ) {
    this.entries = records.collection({ name: 'slack-inbox', schema: Entry });
    this.dropped = records.collection({ name: 'slack-dropped', schema: Timestamped });
    this.threads = records.collection({ name: 'slack-followed', schema: Timestamped });
  }

  onApplicationBootstrap(): void {
    if (!this.runtime.isServer) return;
    const purge = (): void => {
      this.purging = this.purging.then(() => this.purge());
    };
    purge();
    this.timer = setInterval(purge, HOUR_MS).unref();
  }

  async onModuleDestroy(): Promise<void> {
    clearInterval(this.timer);
    await this.purging;
  }

  /** `read` is called only for a key that is new. */
  async add(key: string, read: () => SlackItem | Promise<SlackItem>): Promise<Result> {
    if (await this.dropped.get([key])) return { outcome: 'duplicate', key };
    const known = await this.entries.get([key]);
    const offered = known ?? { heardAt: new Date().toISOString(), item: await read() };
    const entry = known ?? (await this.entries.update([key], (current) => current ?? offered));
    // Another delivery may have been stored and dealt with while this one was being read.
    if (await this.dropped.get([key])) {
      await this.entries.delete([key]);
      return { outcome: 'duplicate', key };
    }
    // Also for a duplicate: the first delivery may have died between the two writes. The bus drops a repeat.
    await this.bus.publish(SlackHeard, { key }, key);
    return { outcome: !known && entry === offered ? 'accepted' : 'duplicate', key };
  }

  async read(key: string): Promise<SlackItem | undefined> {
    return (await this.entries.get([key]))?.item;
  }

  async drop(key: string): Promise<void> {
    await this.dropped.put([key], { heardAt: new Date().toISOString() });
    await this.entries.delete([key]);
  }

  async follow({ channel, threadTs }: Thread): Promise<void> {
    const now = new Date();
    // Updated at most once an hour, so that a busy thread's deliveries do not contend for the record.
    await this.threads.update([channel, threadTs], (thread) =>
      thread && now.getTime() - Date.parse(thread.heardAt) < HOUR_MS
        ? thread
        : { heardAt: now.toISOString() },
    );
  }

  async follows({ channel, threadTs }: Thread): Promise<boolean> {
    return (await this.threads.get([channel, threadTs])) !== undefined;
  }

  private async purge(): Promise<void> {
    try {
      await deleteOlder(this.entries, KEEP_ENTRY_MS);
      await deleteOlder(this.dropped, KEEP_ENTRY_MS);
      await deleteOlder(this.threads, KEEP_THREAD_MS);
    } catch (error) {
      log.warn({ err: error }, "Slack's inbox could not be purged");
    }
  }
}

async function deleteOlder(
  records: Pick<Collection<Timestamped>, 'list' | 'delete'>,
  ms: number,
): Promise<void> {
  for (const { key, value } of await Array.fromAsync(records.list())) {
    if (Date.now() - Date.parse(value.heardAt) > ms) await records.delete(key);
  }
}
