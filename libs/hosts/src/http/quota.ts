import type { Cache, CacheSpace } from '@precedent/cache';
import pLimit from 'p-limit';
import { z } from 'zod';
import { isBackground } from '../throttling.js';
import { noteQuota } from './metrics.js';
import type { QuotaReport } from './quota-report.js';
import { RESERVE, reservedUntil } from './rate-signals.js';

const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;

const RequestCounts = z.array(z.object({ minute: z.number(), requests: z.number() }));
type RequestCounts = z.infer<typeof RequestCounts>;

/** The cache cannot add, so a process counts one request at a time. Replicas may still lose a few. */
const inTurn = pLimit(1);

/** What every replica knows of one account's rate limit. With the cache down, the host's refusals still hold. */
export class Quota {
  private readonly holds: CacheSpace<number>;
  private readonly requestCounts: CacheSpace<RequestCounts>;

  constructor(
    cache: Cache,
    private readonly key: readonly [api: string, ...account: string[]],
    /** For a host that may not say what is left. */
    private readonly hourlyLimit: number | undefined,
  ) {
    this.holds = cache.space({ name: 'host-holds', version: 1, schema: z.number() });
    this.requestCounts = cache.space({ name: 'host-requests', version: 1, schema: RequestCounts });
  }

  /** The time before which the caller must send nothing, which is in the past if it may go ahead. */
  async heldUntil(): Promise<number> {
    const kinds = isBackground() ? ['throttled', 'reserved'] : ['throttled'];
    const times = await Promise.all(kinds.map((kind) => this.holds.get([kind, ...this.key])));
    return Math.max(...times.map((time) => time ?? 0));
  }

  async throttle(until: number): Promise<void> {
    await this.hold('throttled', until);
  }

  /** Notes one answered request. */
  async spend(quota: QuotaReport): Promise<void> {
    this.report(quota.remaining, quota.limit);
    const told = reservedUntil(quota, Date.now());
    const until = told === 'unknown' ? await this.count(quota.limit) : told;
    if (until === 'plenty') await this.holds.delete(['reserved', ...this.key]);
    else if (until !== undefined) await this.hold('reserved', until);
  }

  private async hold(kind: 'throttled' | 'reserved', until: number): Promise<void> {
    await this.holds.set([kind, ...this.key], until, Math.max(1, Math.ceil(until - Date.now())));
  }

  private async count(statedLimit: number | undefined): Promise<number | undefined> {
    if (this.hourlyLimit === undefined) return undefined;
    const limit = statedLimit ?? this.hourlyLimit;
    return inTurn(async () => {
      const counts = withRequest((await this.requestCounts.get(this.key)) ?? [], Date.now());
      await this.requestCounts.set(this.key, counts, HOUR_MS + MINUTE_MS);
      this.report(limit - counts.reduce((sum, { requests }) => sum + requests, 0), limit);
      return countedUntil(counts, limit);
    });
  }

  private report(remaining: number | undefined, limit: number | undefined): void {
    if (remaining !== undefined && limit) noteQuota({ api: this.key[0] }, Math.max(0, remaining) / limit);
  }
}

/** The requests of the last rolling hour, by minute, oldest first. */
export function withRequest(counts: RequestCounts, now: number): RequestCounts {
  const minute = Math.floor(now / MINUTE_MS);
  const earlier = counts.filter((one) => one.minute < minute && one.minute >= minute - 60);
  const requests = counts.filter((one) => one.minute >= minute).reduce((sum, one) => sum + one.requests, 1);
  return [...earlier, { minute, requests }];
}

/** When enough requests will have left the rolling hour to free the reserve. Undefined if it is free. */
export function countedUntil(counts: RequestCounts, limit: number): number | undefined {
  let used = 0;
  for (const { minute, requests } of counts.toReversed()) {
    used += requests;
    if (limit - used < limit * RESERVE) return (minute + 1) * MINUTE_MS + HOUR_MS;
  }
  return undefined;
}
