import type { Reply } from './exchange.js';
import type { QuotaReport } from './quota-report.js';
import { explanationOf } from './refusal.js';

/** The share of a quota that background work leaves to live reviews. */
export const RESERVE = 1 / 5;
/** For a limit that names no time. */
const UNSTATED_WAIT_MS = 60_000;
/** How long a warning is heeded when the host does not say when it ends. */
const NEAR_LIMIT_MS = 5 * 60_000;
/** Quotas are hourly, so a wrong clock or header cannot stop work for longer. */
const LONGEST_HOLD_MS = 3_600_000;
const SHORTEST_HOLD_MS = 1000;

export interface RatedReply extends Reply {
  readonly quota: QuotaReport;
}

/** When to come back, if the host turned this request away for its rate and so did not act on it. */
export function throttledUntil(
  { status, headers, body, quota }: RatedReply,
  now: number,
): number | undefined {
  const isSpent = quota.remaining === 0;
  const retryAt = retryTime(headers, now);
  // GraphQL says so with 200 and no data, and comments made in quick succession get 422.
  const saysSo = /rate limit|submitted too quickly/i.test(explanationOf(body));
  const isThrottled =
    status === 429 ||
    (status === 403 && (isSpent || retryAt !== undefined)) ||
    (saysSo && [200, 403, 422].includes(status));
  if (!isThrottled) return undefined;
  return bounded(retryAt ?? (isSpent ? resetTime(quota, now) : undefined) ?? now + UNSTATED_WAIT_MS, now);
}

/** Until when the rest of the quota is kept for live reviews, as far as the headers tell. */
export function reservedUntil(quota: QuotaReport, now: number): number | 'plenty' | 'unknown' {
  const { remaining, limit, isNearLimit } = quota;
  const isLow = remaining !== undefined && limit !== undefined ? remaining < limit * RESERVE : undefined;
  if (isLow === undefined && isNearLimit === undefined) return 'unknown';
  if (!isLow && !isNearLimit) return 'plenty';
  return bounded(resetTime(quota, now) ?? now + NEAR_LIMIT_MS, now);
}

function retryTime(headers: Headers, now: number): number | undefined {
  const value = headers.get('retry-after') ?? '';
  const time = /^\d+(\.\d+)?$/.test(value) ? now + Number(value) * 1000 : Date.parse(value);
  return Number.isNaN(time) ? undefined : time;
}

function resetTime({ reset }: QuotaReport, now: number): number | undefined {
  if (reset === undefined) return undefined;
  return reset > 1e9 ? reset * 1000 : now + reset * 1000;
}

function bounded(time: number, now: number): number {
  return Math.min(Math.max(time, now + SHORTEST_HOLD_MS), now + LONGEST_HOLD_MS);
}
