import type { Collection } from '@precedent/records';

export async function removeExpired<T extends { expiresAt: number }>(
  collection: Collection<T>,
): Promise<void> {
  for (const { key, value } of await Array.fromAsync(collection.list())) {
    if (value.expiresAt <= Date.now()) await collection.delete(key);
  }
}
