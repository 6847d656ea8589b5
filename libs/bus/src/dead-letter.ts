import { ErrorCode, signal } from '@precedent/contracts';
import { z } from 'zod';

/** An event that a service gave up on, with the last error. */
export const DeadLetter = z.object({
  service: z.string(),
  subject: z.string(),
  /** The event's JSON, as it arrived. */
  payload: z.string(),
  attempts: z.int(),
  code: ErrorCode,
  message: z.string(),
  at: z.iso.datetime(),
});
export type DeadLetter = z.infer<typeof DeadLetter>;

/** Tells whoever waits for an event's result that none will come. */
export const EventAbandoned = signal('bus.event.abandoned.v1', DeadLetter);
