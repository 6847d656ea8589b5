import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import type { Key, Records } from './records.js';

const Lease = z.object({ holder: z.string(), until: z.number() });
const LEASES = { name: 'leases', schema: Lease };
const TERM_MS = 15_000;
/** A lease that ended more lately than this may well be wanted again. */
const SPENT_AFTER_MS = 3_600_000;

/**
 * Runs `work` while no other process does under this key, waiting for its turn. A holder that dies loses the
 * lease after `termMs`. So does one that stalls, so the lease saves effort and must not be what keeps data right.
 */
export async function withLease<T>(
  records: Records,
  key: Key,
  work: () => Promise<T>,
  termMs = TERM_MS,
): Promise<T> {
  const leases = records.collection(LEASES);
  const holder = randomUUID();
  const claim = async (forMs: number): Promise<boolean> => {
    const lease = await leases.update(key, (current) =>
      current && current.holder !== holder && current.until > Date.now()
        ? current
        : { holder, until: Date.now() + forMs },
    );
    return lease.holder === holder;
  };

  // Most turns are short, so the first pauses are too.
  for (let pause = 10; !(await claim(termMs)); pause *= 1.5) await sleep(Math.min(pause, termMs / 10, 250));
  let renewal: Promise<unknown> = Promise.resolve();
  const timer = setInterval(() => {
    renewal = renewal.then(() => claim(termMs)).catch(() => false);
  }, termMs / 3);
  try {
    return await work();
  } finally {
    clearInterval(timer);
    await renewal;
    await claim(-1).catch(() => false);
  }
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
