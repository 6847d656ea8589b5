import { JetStreamApiCodes, JetStreamApiError } from '@nats-io/jetstream';

const MISSING: readonly number[] = [JetStreamApiCodes.StreamNotFound, JetStreamApiCodes.ConsumerNotFound];

/** Falls back on `create` when the stream or consumer that `existing` asked about is not there. */
export function orCreate<T>(existing: Promise<T>, create: () => Promise<T>): Promise<T> {
  return existing.catch((error: unknown) => {
    if (error instanceof JetStreamApiError && MISSING.includes(error.code)) return create();
    throw error;
  });
}
