import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import { ClearEntries } from '@precedent/contracts';
import { Records, type Collection, type RecordKind } from '@precedent/records';
import { log } from '@precedent/telemetry';
import { z } from 'zod';

const KEY = ['all'];

export const CACHE_EPOCHS: RecordKind<number> = {
  name: 'cache-epochs',
  schema: z.int(),
  backup: 'transient',
  // A new epoch, so that nothing cached before the restore is served.
  renew: () => [{ key: KEY, value: Date.now() }],
};

/** A number in every stored key of the review cache. Raising it voids every entry, even while the cache is down. */
@Injectable()
export class CacheEpoch {
  private readonly epochs: Collection<number>;

  constructor(
    private readonly bus: Bus,
    records: Records,
  ) {
    this.epochs = records.collection(CACHE_EPOCHS);
  }

  async current(): Promise<number> {
    return (await this.epochs.get(KEY)) ?? 0;
  }

  /** From now on no earlier entry is served. Their bytes go too, if the cache can be reached. */
  async end(): Promise<void> {
    await this.epochs.update(KEY, (epoch = 0) => epoch + 1);
    try {
      await this.bus.request(ClearEntries, {}, { timeoutMs: 30_000 });
    } catch (error) {
      log.warn({ err: error }, 'The review cache was not erased. Its entries are void, and will expire');
    }
  }
}
