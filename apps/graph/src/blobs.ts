import type { Bus } from '@precedent/bus';
import { PrecedentError, ReadBlobs, type ChangeRef } from '@precedent/contracts';

const BLOBS_PER_REQUEST = 500;

/** Redacted texts from the gateway, a batch in memory at a time. One that cannot be read has no text. */
export async function* readBlobs(
  bus: Bus,
  change: ChangeRef,
  blobs: readonly string[],
): AsyncGenerator<{ blob: string; text?: string }> {
  for (let at = 0; at < blobs.length;) {
    const reply = await bus.request(ReadBlobs, { change, blobs: blobs.slice(at, at + BLOBS_PER_REQUEST) });
    if (reply.blobs.length === 0) throw new PrecedentError('internal', 'The gateway returned no files.');
    at += reply.blobs.length;
    yield* reply.blobs;
  }
}
