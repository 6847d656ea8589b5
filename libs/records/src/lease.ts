import { AsyncLocalStorage } from 'node:async_hooks';
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { PrecedentError } from '@precedent/contracts';
import { z } from 'zod';
import type { Key, RecordKind, Records } from './records.js';

const Lease = z.object({ holder: z.string(), until: z.number() });
export const LEASES: RecordKind<z.infer<typeof Lease>> = {
  name: 'leases',
  schema: Lease,
  backup: 'transient',
};
const TERM_MS = 15_000;
/** A lease that ended more lately than this may well be wanted again. */
const SPENT_AFTER_MS = 3_600_000;

const innermost = new AsyncLocalStorage<() => Promise<boolean>>();

/**
 * Runs `work` while no other process does under this key, waiting for its turn. A holder that dies loses the
 * lease after `termMs`. So does one that stalls, so work that must not be done twice calls `confirmLease` first.
 */
export async function withLease<T>(
  records: Records,
  key: Key,
  work: () => Promise<T>,
  termMs = TERM_MS,
): Promise<T> {
  const leases = records.collection(LEASES);
  const holder = randomUUID();
  const set = async (forMs: number, may: (current?: z.infer<typeof Lease>) => boolean): Promise<boolean> => {
    const lease = await leases.update(key, (current) =>
      may(current) ? { holder, until: Date.now() + forMs } : current,
    );
    return lease?.holder === holder;
  };
  const claim = (): Promise<boolean> => set(termMs, (current) => !current || current.until <= Date.now());

  // Most turns are short, so the first pauses are too.
  for (let pause = 10; !(await claim()); pause *= 1.5) await sleep(Math.min(pause, termMs / 10, 250));

  // Never claimed again: once another has held it, what `work` read under it is stale.
  const extend = (forMs: number): Promise<boolean> => set(forMs, (current) => current?.holder === holder);
  let isOver = false;
  let renewal: Promise<unknown> = Promise.resolve();
  const renew = (): Promise<boolean> => {
    const renewed = renewal.then(() => isOver || extend(termMs));
    renewal = renewed.catch(() => false);
    return renewed;
  };
  const timer = setInterval(() => void renew(), termMs / 3);
  try {
    return await innermost.run(renew, work);
  } finally {
    isOver = true;
    clearInterval(timer);
    await renewal;
    await extend(-1).catch(() => false);
  }
}

/** Gives the caller's lease a whole new term, or fails if another has held it since. Outside a lease it does nothing. */
export async function confirmLease(): Promise<void> {
  if ((await innermost.getStore()?.()) === false)
    throw new PrecedentError(
      'unavailable',
      'Another replica took over while this one was held up. Try again.',
    );
}

/** Deletes the leases within a prefix that ended long ago, and says how many. Each key would otherwise stay for ever. */
export async function pruneLeases(records: Records, prefix: Key, signal?: AbortSignal): Promise<number> {
  const leases = records.collection(LEASES);
  const isSpent = ({ until }: z.infer<typeof Lease>): boolean => until < Date.now() - SPENT_AFTER_MS;
  const holder = randomUUID();
  let pruned = 0;
  for await (const { key, value } of leases.list(prefix)) {
    if (signal?.aborted) break;
    if (!isSpent(value)) continue;
    // Taken first, so that the delete cannot remove a lease that somebody has just been given.
    const taken = await leases.update(key, (lease) =>
      lease && isSpent(lease) ? { holder, until: Date.now() + TERM_MS } : lease,
    );
    if (taken?.holder !== holder) continue;
    await leases.delete(key);
    pruned++;
  }
  return pruned;
}
