import type { Reply } from './exchange.js';
import { explanationOf } from './refusal.js';

/** The share of a quota that background work leaves to live reviews. */
export const RESERVE = 1 / 5;
/** GitHub's advice for a limit that names no time. */
const UNSTATED_WAIT_MS = 60_000;
/** How long Bitbucket's warning is heeded, since it does not say when it ends. */
const NEAR_LIMIT_MS = 5 * 60_000;
/** Quotas are hourly, so a wrong clock or header cannot stop work for longer. */
const LONGEST_HOLD_MS = 3_600_000;
const SHORTEST_HOLD_MS = 1000;

/** When to come back, if the host turned this request away for its rate and so did not act on it. */
export function throttledUntil({ status, headers, body }: Reply, now: number): number | undefined {
  const isSpent = remainingOf(headers) === 0;
  const retryAt = retryTime(headers, now);
  // GraphQL says so with 200 and no data, and comments made in quick succession get 422.
  const saysSo = /rate limit|submitted too quickly/i.test(explanationOf(body));
  const isThrottled =
    status === 429 ||
    (status === 403 && (isSpent || retryAt !== undefined)) ||
    (saysSo && [200, 403, 422].includes(status));
  if (!isThrottled) return undefined;
  return bounded(retryAt ?? (isSpent ? resetTime(headers, now) : undefined) ?? now + UNSTATED_WAIT_MS, now);
}

/** Until when the rest of the quota is kept for live reviews, as far as the headers tell. */
export function reservedUntil(headers: Headers, now: number): number | 'plenty' | 'unknown' {
  const [remaining, limit] = [remainingOf(headers), limitOf(headers)];
  const nearLimit = headers.get('x-ratelimit-nearlimit')?.toLowerCase();
  const isLow = remaining !== undefined && limit !== undefined ? remaining < limit * RESERVE : undefined;
  if (isLow === undefined && nearLimit === undefined) return 'unknown';
  if (!isLow && nearLimit !== 'true') return 'plenty';
  return bounded(resetTime(headers, now) ?? now + NEAR_LIMIT_MS, now);
}

export function remainingOf(headers: Headers): number | undefined {
  return numberIn(headers, 'x-ratelimit-remaining');
}

export function limitOf(headers: Headers): number | undefined {
  return numberIn(headers, 'x-ratelimit-limit');
}

function retryTime(headers: Headers, now: number): number | undefined {
  const value = headers.get('retry-after') ?? '';
  const time = /^\d+(\.\d+)?$/.test(value) ? now + Number(value) * 1000 : Date.parse(value);
  return Number.isNaN(time) ? undefined : time;
}

/** GitHub gives seconds since 1970, and others give seconds from now. */
function resetTime(headers: Headers, now: number): number | undefined {
  const seconds = numberIn(headers, 'x-ratelimit-reset');
  if (seconds === undefined) return undefined;
  return seconds > 1e9 ? seconds * 1000 : now + seconds * 1000;
}

function numberIn(headers: Headers, name: string): number | undefined {
  const value = Number.parseInt(headers.get(name) ?? '', 10);
  return Number.isNaN(value) ? undefined : value;
}

function bounded(time: number, now: number): number {
  return Math.min(Math.max(time, now + SHORTEST_HOLD_MS), now + LONGEST_HOLD_MS);
}
