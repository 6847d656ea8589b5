import type {
  EventSubject,
  InputOf,
  OutputOf,
  RequestSubject,
  SentTo,
  SignalSubject,
} from '@precedent/contracts';
import type { DeadLetter } from './dead-letter.js';

export interface RequestOptions {
  /** Defaults to two minutes. */
  timeoutMs?: number;
}

export interface Subscription {
  /** Takes nothing new, and waits for what is being handled. */
  close(): Promise<void>;
}

export interface Depth {
  /** Not yet tried. */
  readonly waiting: number;
  /** Being handled, or waiting for another attempt. */
  readonly started: number;
}

export interface Backlog {
  /** Those that this bus consumes, each counted over all the service's replicas. */
  readonly queues: readonly (Depth & { readonly service: string; readonly subject: string })[];
  /** Of every service. */
  readonly deadLetters: number;
}

/** How services talk. Every message is serialised, checked against its schema and held to one size limit. */
export abstract class Bus {
  /** Rejects with the handler's `PrecedentError`, or with `unavailable` when nobody answers or the responder dies. */
  abstract request<S extends RequestSubject>(
    subject: S,
    input: SentTo<S>,
    options?: RequestOptions,
  ): Promise<OutputOf<S>>;

  /** Resolves once the event is stored. A recent event of this subject with the same `id` is not stored again. */
  abstract publish<S extends EventSubject>(subject: S, payload: SentTo<S>, id: string): Promise<void>;

  /** Never fails: a signal that cannot be sent is logged and dropped. */
  abstract signal<S extends SignalSubject>(subject: S, payload: SentTo<S>): void;

  /** Replicas of a service share its requests. */
  abstract respond<S extends RequestSubject>(
    service: string,
    subject: S,
    handle: (input: InputOf<S>) => Promise<OutputOf<S>>,
  ): Promise<Subscription>;

  /**
   * Each service gets each event, in one of its replicas, and gets it again if the handler throws.
   * An error with `until: Date`, even one from a request, puts the next attempt off until then.
   * When events have to queue, the scopes or repositories that they name take turns.
   */
  abstract consume<S extends EventSubject>(
    service: string,
    subject: S,
    handle: (payload: InputOf<S>) => Promise<void>,
  ): Promise<Subscription>;

  abstract listen<S extends SignalSubject>(
    subject: S,
    handle: (payload: InputOf<S>) => void,
  ): Promise<Subscription>;

  /** A bus that can consume also reports its queues. */
  async backlog(): Promise<Backlog> {
    return { queues: [], deadLetters: (await this.deadLetters()).length };
  }

  /** The events that a service gave up on, oldest first. */
  abstract deadLetters(): Promise<DeadLetter[]>;

  /** Sends the event again, with fresh attempts, to the one service that gave up on it. The letter goes. */
  abstract replayDeadLetter(id: string): Promise<void>;

  /**
   * Erases the letter, and its event unless another service has yet to handle that or has a letter for it.
   * Like a replay, it rejects with `not-found` when there is no such letter.
   */
  abstract discardDeadLetter(id: string): Promise<void>;

  /** Rejects when events could not be stored just now. */
  abstract check(): Promise<void>;

  /** Closes every subscription, so it waits for what is being handled. */
  abstract close(): Promise<void>;
}
