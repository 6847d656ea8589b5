import { LRUCache } from 'lru-cache';
import { hashOf } from './secrets.js';

const WINDOW_MS = 5 * 60_000;
const MAX_GUESSES = 10;
const MAX_ADDRESSES = 10_000;

/**
 * Failed sign-ins by address. It counts different guesses, so a program that retries with a stale token locks
 * nobody out. It is in memory and never waits, so a burst of requests cannot outrun it.
 */
export class SignInThrottle {
  private readonly byAddress = new LRUCache<
    string,
    { readonly until: number; readonly guesses: Set<string> }
  >({ max: MAX_ADDRESSES });

  /** Zero when the address may try. */
  waitMs(address: string, now = Date.now()): number {
    const failures = this.byAddress.get(networkOf(address));
    return failures && failures.guesses.size >= MAX_GUESSES ? Math.max(0, failures.until - now) : 0;
  }

  failed(address: string, guess: string, now = Date.now()): void {
    const network = networkOf(address);
    let failures = this.byAddress.get(network);
    if (!failures || failures.until <= now) {
      failures = { until: now + WINDOW_MS, guesses: new Set() };
      this.byAddress.set(network, failures);
    }
    if (failures.guesses.size < MAX_GUESSES) failures.guesses.add(hashOf(guess));
  }
}

/** One IPv6 client holds a whole /64. */
function networkOf(address: string): string {
  if (address.includes('.') || !address.includes(':')) return address;
  const [head = [], tail = []] = address.split('::').map((half) => half.split(':').filter(Boolean));
  const zeros = Array<string>(Math.max(0, 8 - head.length - tail.length)).fill('0');
  return [...head, ...zeros, ...tail].slice(0, 4).join(':');
}
