import { PrecedentError } from '@precedent/contracts';
import type { Depth, Subscription } from './bus.js';
import type { DeadLetter } from './dead-letter.js';

const HOUR_MS = 3_600_000;

/** What both transports promise about events. */
export const EVENTS = {
  /** Of one subject, in one replica of one service, unless the bus is given another number for it. */
  concurrency: 4,
  duplicateWindowMs: HOUR_MS,
  /** How far back a service that consumes for the first time can see, and how long dead letters stay. */
  retentionMs: 30 * 24 * HOUR_MS,
} as const;

export interface Message {
  readonly headers: Readonly<Record<string, string>>;
  readonly body: Uint8Array;
}

export type Outcome =
  | { readonly kind: 'handled' }
  | { readonly kind: 'retry'; readonly delayMs: number }
  | { readonly kind: 'abandoned'; readonly letter: DeadLetter };

/** Attempts count from 1, and include those that a crash cut short. */
export type Consumer = (message: Message, attempt: number) => Promise<Outcome>;
export type Responder = (message: Message) => Promise<Message>;
export type Listener = (message: Message) => void;

export interface Consuming extends Subscription {
  /** Over all replicas of the service. */
  depth(): Promise<Depth>;
}

/** Moves bytes, and knows nothing of schemas, limits or traces. The handlers that it is given never throw. */
export interface Transport {
  request(subject: string, message: Message, timeoutMs: number): Promise<Message>;
  respond(service: string, subject: string, responder: Responder): Promise<Subscription>;
  signal(subject: string, message: Message): void;
  listen(subject: string, listener: Listener): Promise<Subscription>;
  publish(subject: string, message: Message, id: string): Promise<void>;
  consume(service: string, subject: string, consumer: Consumer, slots: number): Promise<Consuming>;
  countDeadLetters(): Promise<number>;
  deadLetters(): Promise<DeadLetter[]>;
  /** Both give false when there is no such letter. */
  replayDeadLetter(id: string): Promise<boolean>;
  discardDeadLetter(id: string): Promise<boolean>;
  check(): Promise<void>;
  /** Called once, after every subscription has been closed. */
  close(): Promise<void>;
}

export function nobodyAnswers(subject: string): PrecedentError {
  const error = new PrecedentError('unavailable', `No service answers ${subject}. Check that it is running.`);
  return Object.assign(error, { unanswered: subject });
}

/** Whether a request of this process failed because no replica of that service is running. */
export function isNotRunning(service: string, error: unknown): boolean {
  return (
    error instanceof PrecedentError &&
    'unanswered' in error &&
    String(error.unanswered).startsWith(`precedent.request.${service}.`)
  );
}

export function noAnswerInTime(subject: string, timeoutMs: number): PrecedentError {
  return new PrecedentError(
    'unavailable',
    `${subject} got no answer within ${timeoutMs / 1000} s. Try again.`,
  );
}
