import { ErrorCode, PrecedentError, signal } from '@precedent/contracts';
import { z } from 'zod';

/** Far more than an event of ids needs, and little enough that a dead letter always fits one message. */
export const MAX_DEAD_PAYLOAD_BYTES = 128 * 1024;

/** An event that a service gave up on, with the last error. */
export const DeadLetter = z.object({
  id: z.string(),
  service: z.string(),
  subject: z.string(),
  /** The event's JSON, as it arrived. */
  payload: z.string(),
  attempts: z.int(),
  /** A newer version may know more codes, and one such letter must not hide the others. */
  code: ErrorCode.catch('internal'),
  message: z.string(),
  at: z.iso.datetime(),
});
export type DeadLetter = z.infer<typeof DeadLetter>;

/** Tells whoever waits for an event's result that none will come. */
export const EventAbandoned = signal('bus.event.abandoned.v1', DeadLetter);

export function payloadOf(body: Uint8Array): string {
  return new TextDecoder().decode(body.subarray(0, MAX_DEAD_PAYLOAD_BYTES));
}

export function noSuchLetter(id: string): PrecedentError {
  return new PrecedentError(
    'not-found',
    `There is no dead letter ${id}. It may have been replayed or discarded; list them again.`,
  );
}

export function noLongerKept(id: string): PrecedentError {
  return new PrecedentError('not-found', `The event of dead letter ${id} has expired. Discard the letter.`);
}
