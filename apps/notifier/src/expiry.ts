import type { Collection } from '@precedent/records';

export const DAY_MS = 24 * 60 * 60 * 1000;
const KEPT_MS = 30 * DAY_MS;

export function hasExpired({ at }: { at: number }): boolean {
  return Date.now() - at > KEPT_MS;
}

export async function purge<T extends { at: number }>(collection: Collection<T>): Promise<void> {
  for (const { key, value } of await Array.fromAsync(collection.list())) {
    if (hasExpired(value)) await collection.delete(key);
  }
}
