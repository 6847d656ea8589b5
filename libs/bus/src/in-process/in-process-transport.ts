import type { Lock } from '@precedent/sqlite';
import { log } from '@precedent/telemetry';
import type { Subscription } from '../bus.js';
import type { DeadLetter } from '../dead-letter.js';
import { InFlight } from '../in-flight.js';
import {
  noAnswerInTime,
  nobodyAnswers,
  type Consumer,
  type Consuming,
  type Listener,
  type Message,
  type Responder,
  type Transport,
} from '../transport.js';
import { visitLetters, type DeadLetterTable } from './dead-letter-table.js';
import type { EventQueue } from './event-queue.js';
import { QueueWorker } from './queue-worker.js';

const WATCH_MS = 1000;

export interface Folder {
  /** Held by the owner of the data folder's queue. */
  readonly lock?: Lock;
  /** For any other bus: that queue's file, whose dead letters it offers beside its own. */
  readonly queuePath?: string;
}

export class InProcessTransport implements Transport {
  private readonly responders = new Routes<Responder>();
  private readonly listeners = new Routes<Listener>();
  private readonly workers = new Routes<QueueWorker>();
  private readonly watch: NodeJS.Timeout | undefined;

  constructor(
    private readonly queue: EventQueue,
    private readonly folder: Folder,
  ) {
    this.watch = folder.lock && this.watchForReplays();
  }

  async request(subject: string, message: Message, timeoutMs: number): Promise<Message> {
    const responder = this.responders.nextInTurn(subject);
    if (!responder) throw nobodyAnswers(subject);
    const { promise: late, reject } = Promise.withResolvers<never>();
    const timer = setTimeout(() => {
      reject(noAnswerInTime(subject, timeoutMs));
    }, timeoutMs);
    try {
      return await Promise.race([responder(message), late]);
    } finally {
      clearTimeout(timer);
    }
  }

  respond(_service: string, subject: string, responder: Responder): Promise<Subscription> {
    const answering = new InFlight();
    const tracked: Responder = (message) => {
      const reply = Promise.resolve(message).then(responder);
      answering.add(reply);
      return reply;
    };
    return this.responders.add(subject, tracked, () => answering.drained());
  }

  signal(subject: string, message: Message): void {
    for (const listener of this.listeners.all(subject)) {
      queueMicrotask(() => {
        listener(message);
      });
    }
  }

  listen(subject: string, listener: Listener): Promise<Subscription> {
    return this.listeners.add(subject, listener, () => Promise.resolve());
  }

  publish(subject: string, message: Message, id: string): Promise<void> {
    this.queue.add(subject, message, id);
    this.wakeWorkers(subject);
    return Promise.resolve();
  }

  async consume(service: string, subject: string, consumer: Consumer, slots: number): Promise<Consuming> {
    const id = this.queue.register(service, subject);
    const worker = new QueueWorker(this.queue, id, slots, consumer, () => {
      this.wakeWorkers(subject);
    });
    worker.wake();
    const route = await this.workers.add(subject, worker, () => worker.close());
    return { close: () => route.close(), depth: () => Promise.resolve(this.queue.depth(id)) };
  }

  countDeadLetters(): Promise<number> {
    return Promise.resolve(this.queue.letters.count());
  }

  deadLetters(): Promise<DeadLetter[]> {
    const inFolder = visitLetters(this.folder.queuePath, (letters) => letters.list()) ?? [];
    return Promise.resolve([...inFolder, ...this.queue.letters.list()]);
  }

  replayDeadLetter(id: string): Promise<boolean> {
    const found = this.inEither((letters) => letters.replay(id));
    this.wakeEveryWorker();
    return Promise.resolve(found);
  }

  discardDeadLetter(id: string): Promise<boolean> {
    return Promise.resolve(this.inEither((letters) => letters.discard(id)));
  }

  check(): Promise<void> {
    this.queue.outsideWrites();
    return Promise.resolve();
  }

  close(): Promise<void> {
    clearInterval(this.watch);
    this.queue.close();
    this.folder.lock?.release();
    return Promise.resolve();
  }

  private inEither(change: (letters: DeadLetterTable) => boolean): boolean {
    return change(this.queue.letters) || (visitLetters(this.folder.queuePath, change) ?? false);
  }

  /** A command in another process may replay a dead letter, and has no way to say so. */
  private watchForReplays(): NodeJS.Timeout {
    let seen = this.queue.outsideWrites();
    return setInterval(() => {
      try {
        const writes = this.queue.outsideWrites();
        if (writes !== seen) this.wakeEveryWorker();
        seen = writes;
      } catch (error) {
        log.error({ err: error }, 'Cannot look for replayed events');
      }
    }, WATCH_MS).unref();
  }

  private wakeEveryWorker(): void {
    for (const subject of this.workers.subjects()) this.wakeWorkers(subject);
  }

  private wakeWorkers(subject: string): void {
    for (const worker of this.workers.all(subject)) worker.wake();
  }
}

/** Who receives each subject. */
class Routes<T> {
  private readonly bySubject = new Map<string, Set<T>>();

  add(subject: string, receiver: T, drain: () => Promise<void>): Promise<Subscription> {
    const receivers = this.bySubject.get(subject) ?? new Set();
    this.bySubject.set(subject, receivers.add(receiver));
    return Promise.resolve({
      close: () => {
        if (receivers.delete(receiver) && receivers.size === 0) this.bySubject.delete(subject);
        return drain();
      },
    });
  }

  subjects(): string[] {
    return [...this.bySubject.keys()];
  }

  all(subject: string): T[] {
    return [...(this.bySubject.get(subject) ?? [])];
  }

  nextInTurn(subject: string): T | undefined {
    const receivers = this.bySubject.get(subject);
    const [first] = receivers ?? [];
    if (first !== undefined && receivers?.delete(first)) receivers.add(first);
    return first;
  }
}
