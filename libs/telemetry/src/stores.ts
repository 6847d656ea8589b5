import type { Attributes } from '@opentelemetry/api';
import { durations, secondsSince } from './metrics.js';
import { inChildSpan } from './spans.js';

const timeStore = durations('precedent_store_seconds', 'The time of one call to a store.', ['store']);

/** Times and traces one call to a store. Keys hold scopes and paths, so no attribute may name one. */
export async function inStore<T>(
  store: 'records' | 'cache' | 'index',
  operation: string,
  attributes: Attributes,
  work: () => Promise<T>,
): Promise<T> {
  const start = performance.now();
  try {
    return await inChildSpan(`${store} ${operation}`, attributes, work);
  } finally {
    timeStore({ store }, secondsSince(start));
  }
}
