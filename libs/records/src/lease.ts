import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import type { Key, Records } from './records.js';

const Lease = z.object({ holder: z.string(), until: z.number() });

/**
 * Runs `work` while no other process does under this key, waiting for its turn. A holder that dies loses the
 * lease after `termMs`. So does one that stalls, so the lease saves effort and must not be what keeps data right.
 */
export async function withLease<T>(
  records: Records,
  key: Key,
  work: () => Promise<T>,
  termMs = 15_000,
): Promise<T> {
  const leases = records.collection({ name: 'leases', schema: Lease });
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
