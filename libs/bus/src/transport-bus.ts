import { randomBytes } from 'node:crypto';
import {
  digest,
  LIMITS,
  PrecedentError,
  type EventSubject,
  type InputOf,
  type OutputOf,
  type RequestSubject,
  type SentTo,
  type SignalSubject,
  type Subject,
} from '@precedent/contracts';
import { log, secondsSince } from '@precedent/telemetry';
import { Bus, type Backlog, type RequestOptions, type Subscription } from './bus.js';
import { EventAbandoned, noSuchLetter, payloadOf, type DeadLetter } from './dead-letter.js';
import { decode, describeFailure, encode, failureReply } from './messages/codec.js';
import {
  countEvent,
  countRequest,
  EVENT_OUTCOMES,
  REQUEST_OUTCOMES,
  timeRequest,
  timeWait,
} from './messages/measures.js';
import { ReplyPager, requestAllPages } from './messages/paging.js';
import { MAX_POSTPONEMENT_MS, RETRY_DELAYS_MS, retryDelay, untilOf } from './messages/retries.js';
import { inHop, inTraceOf, withTrace } from './messages/tracing.js';
import { queued, secondsQueued } from './messages/turns.js';
import { Subscriptions } from './subscriptions.js';
import {
  EVENTS,
  type Consumer,
  type Consuming,
  type Message,
  type Outcome,
  type Transport,
} from './transport.js';

const DEFAULT_TIMEOUT_MS = 120_000;

export interface BusOptions {
  /** The wait before each further attempt at an event. After the last, it becomes a dead letter. */
  readonly retryDelaysMs?: readonly number[];
  /** The longest that an error's `until` may put off an attempt. */
  readonly maxPostponementMs?: number;
  /** How many events are handled at once, by the name of their subject. */
  readonly concurrency?: Readonly<Record<string, number>>;
}

/** Everything that must be the same on every transport: schemas, limits, paging, errors, retries, traces. */
export class TransportBus extends Bus {
  private readonly subscriptions = new Subscriptions();
  private readonly consumed = new Map<Consuming, Record<'service' | 'subject', string>>();
  private readonly retryDelaysMs: readonly number[];
  private readonly maxPostponementMs: number;
  private closing: Promise<void> | undefined;
  private closed = false;

  constructor(
    private readonly wire: Transport,
    private readonly options: BusOptions,
  ) {
    super();
    this.retryDelaysMs = options.retryDelaysMs ?? RETRY_DELAYS_MS;
    this.maxPostponementMs = options.maxPostponementMs ?? MAX_POSTPONEMENT_MS;
  }

  request<S extends RequestSubject>(
    subject: S,
    input: SentTo<S>,
    { timeoutMs = DEFAULT_TIMEOUT_MS }: RequestOptions = {},
  ): Promise<OutputOf<S>> {
    return inHop({ operation: 'request', subject: subject.name }, async () => {
      const reply = await requestAllPages(this.transport, subject.name, pack(subject, input), timeoutMs);
      return decode<S['output']>(reply, subject.output, `The reply to ${subject.name}`, 'internal');
    });
  }

  publish<S extends EventSubject>(subject: S, payload: SentTo<S>, id: string): Promise<void> {
    return inHop({ operation: 'publish', subject: subject.name }, async () => {
      const message = pack(subject, payload);
      // Checked here as well as on arrival, while there is still a caller to tell.
      const event = queued(message, unpack(subject, message));
      await this.transport.publish(subject.name, event, digest([subject.name, id]));
    });
  }

  signal<S extends SignalSubject>(subject: S, payload: SentTo<S>): void {
    try {
      this.transport.signal(subject.name, pack(subject, payload));
    } catch (error) {
      log.warn({ subject: subject.name, err: error }, 'Dropped a signal');
    }
  }

  async respond<S extends RequestSubject>(
    service: string,
    subject: S,
    handle: (input: InputOf<S>) => Promise<OutputOf<S>>,
  ): Promise<Subscription> {
    const pager = new ReplyPager(this.transport, service);
    countRequest.expect({ service: [service], outcome: REQUEST_OUTCOMES });
    const answer = async (message: Message): Promise<Message> => {
      const start = performance.now();
      try {
        const reply = await inHop({ operation: 'respond', subject: subject.name, service }, async () => {
          const output = await handle(unpack(subject, message));
          return pager.firstPage(encode(output, `The reply to ${subject.name}`, LIMITS.replyBytes));
        });
        countRequest({ service, outcome: 'ok' });
        return reply;
      } catch (error) {
        const outcome = error instanceof PrecedentError ? error.code : 'internal';
        countRequest({ service, outcome });
        const level = outcome === 'internal' ? 'error' : 'debug';
        log[level]({ service, subject: subject.name, err: error }, 'A request failed');
        return failureReply(error, service);
      } finally {
        timeRequest({ service, subject: subject.name }, secondsSince(start));
      }
    };
    const requests = await this.transport.respond(service, subject.name, (message) =>
      inTraceOf(message, () => answer(message), service),
    );
    return this.subscriptions.add('request', { close: () => requests.close().then(() => pager.drained()) });
  }

  async consume<S extends EventSubject>(
    service: string,
    subject: S,
    handle: (payload: InputOf<S>) => Promise<void>,
  ): Promise<Subscription> {
    const tryOnce = async (message: Message, attempt: number): Promise<Outcome> => {
      try {
        await inHop({ operation: 'consume', subject: subject.name, service }, async () => {
          if (attempt > this.retryDelaysMs.length + 1) {
            throw new PrecedentError('internal', `The ${service} service stopped during its last attempt.`);
          }
          await handle(unpack(subject, message));
        });
        return { kind: 'handled' };
      } catch (error) {
        return this.afterFailure({ service, subject: subject.name, attempts: attempt }, message, error);
      }
    };
    const queue = { service, subject: subject.name };
    countEvent.expect({ service: [service], subject: [subject.name], outcome: EVENT_OUTCOMES });
    const consumer: Consumer = async (message, attempt) => {
      const waited = secondsQueued(message);
      if (attempt === 1 && waited !== undefined) timeWait(queue, waited);
      const outcome = await inTraceOf(message, () => tryOnce(message, attempt), service);
      countEvent({ ...queue, outcome: outcome.kind });
      return outcome;
    };
    const slots = this.options.concurrency?.[subject.name] ?? EVENTS.concurrency;
    const events = await this.transport.consume(service, subject.name, consumer, slots);
    this.consumed.set(events, queue);
    return this.subscriptions.add('event', {
      close: () => events.close().finally(() => this.consumed.delete(events)),
    });
  }

  async listen<S extends SignalSubject>(
    subject: S,
    handle: (payload: InputOf<S>) => void,
  ): Promise<Subscription> {
    const signals = await this.transport.listen(subject.name, (message) => {
      inTraceOf(message, () => {
        try {
          handle(unpack(subject, message));
        } catch (error) {
          log.warn({ subject: subject.name, err: error }, 'A signal was not handled');
        }
      });
    });
    return this.subscriptions.add('signal', signals);
  }

  override async backlog(): Promise<Backlog> {
    const [deadLetters, ...queues] = await Promise.all([
      this.transport.countDeadLetters(),
      ...[...this.consumed].map(async ([events, queue]) => ({ ...queue, ...(await events.depth()) })),
    ]);
    return { queues, deadLetters };
  }

  async deadLetters(): Promise<DeadLetter[]> {
    return this.transport.deadLetters();
  }

  async replayDeadLetter(id: string): Promise<void> {
    if (!(await this.transport.replayDeadLetter(id))) throw noSuchLetter(id);
  }

  async discardDeadLetter(id: string): Promise<void> {
    if (!(await this.transport.discardDeadLetter(id))) throw noSuchLetter(id);
  }

  async check(): Promise<void> {
    await this.transport.check();
  }

  close(): Promise<void> {
    this.closing ??= this.subscriptions.close().finally(async () => {
      this.closed = true;
      await this.wire.close();
    });
    return this.closing;
  }

  private get transport(): Transport {
    if (this.closed) throw new PrecedentError('unavailable', 'The bus is closed: this process is stopping.');
    return this.wire;
  }

  private afterFailure(
    delivery: Pick<DeadLetter, 'service' | 'subject' | 'attempts'>,
    message: Message,
    error: unknown,
  ): Outcome {
    const failure = describeFailure(error, delivery.service);
    const backoffMs = retryDelay(failure.code, delivery.attempts, this.retryDelaysMs);
    if (backoffMs !== undefined) {
      const askedMs = (untilOf(error)?.getTime() ?? 0) - Date.now();
      const delayMs = Math.max(backoffMs, Math.min(askedMs, this.maxPostponementMs));
      log.warn({ ...delivery, delayMs, err: error }, 'An event failed and will be tried again');
      return { kind: 'retry', delayMs };
    }
    log.error({ ...delivery, err: error }, 'An event failed and is now a dead letter');
    const id = randomBytes(8).toString('hex');
    const letter = {
      id,
      ...delivery,
      ...failure,
      payload: payloadOf(message.body),
      at: new Date().toISOString(),
    };
    this.signal(EventAbandoned, letter);
    return { kind: 'abandoned', letter };
  }
}

function pack(subject: Subject, payload: unknown): Message {
  return withTrace(encode(payload, `The message to ${subject.name}`, LIMITS.messageBytes));
}

function unpack<S extends Subject>(subject: S, message: Message): InputOf<S> {
  return decode<S['input']>(message.body, subject.input, `The message to ${subject.name}`, 'invalid-input');
}
