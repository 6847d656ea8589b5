import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import { Cache, type CacheSpace } from '@precedent/cache';
import { digest, PullChanged } from '@precedent/contracts';
import { inTime } from '@precedent/service';
import { log } from '@precedent/telemetry';
import { z } from 'zod';
import type { Delivery } from './delivery.js';
import { notStored } from './outcome.js';

/** A host may redeliver for days, and the bus remembers an id for an hour. */
const REMEMBER_MS = 7 * 24 * 3_600_000;
/** A host may wait only 5 s for an answer, and the cache may take a second before this. */
const STORE_MS = 2500;

/** Stores each delivery once. Should the cache forget one, a second event does no harm. */
@Injectable()
export class DeliveryStore {
  private readonly stored: CacheSpace<true>;

  constructor(
    private readonly bus: Bus,
    cache: Cache,
  ) {
    this.stored = cache.space({ name: 'delivery', version: 1, schema: z.literal(true) });
  }

  async store({ id, pull }: Delivery): Promise<'accepted' | 'duplicate'> {
    // With no id there is no telling a redelivery from the same thing happening again.
    const key = digest([pull, id ?? randomUUID()]);
    if (await this.stored.get([key])) return 'duplicate';
    try {
      await inTime(
        STORE_MS,
        this.bus.publish(PullChanged, { pull, noticedAt: new Date().toISOString() }, key),
      );
    } catch (error) {
      log.error({ pull, err: error }, 'Cannot store a webhook');
      throw notStored();
    }
    // The event is safe, and the bus drops a repeat meanwhile, so the host need not wait for this.
    void this.stored.set([key], true, REMEMBER_MS);
    return 'accepted';
  }
}
