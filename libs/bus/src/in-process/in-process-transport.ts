import type { Lock } from '@precedent/sqlite';
import type { Subscription } from '../bus.js';
import type { DeadLetter } from '../dead-letter.js';
import { InFlight } from '../in-flight.js';
import {
  noAnswerInTime,
  nobodyAnswers,
  type Consumer,
  type Listener,
  type Message,
  type Responder,
  type Transport,
} from '../transport.js';
import type { EventQueue } from './event-queue.js';
import { QueueWorker } from './queue-worker.js';

export class InProcessTransport implements Transport {
  private readonly responders = new Routes<Responder>();
  private readonly listeners = new Routes<Listener>();
  private readonly workers = new Routes<QueueWorker>();

  constructor(
    private readonly queue: EventQueue,
    private readonly lock?: Lock,
  ) {}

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

  consume(service: string, subject: string, consumer: Consumer): Promise<Subscription> {
    const worker = new QueueWorker(this.queue, this.queue.register(service, subject), consumer, () => {
      this.wakeWorkers(subject);
    });
    worker.wake();
    return this.workers.add(subject, worker, () => worker.close());
  }

  deadLetters(): Promise<DeadLetter[]> {
    return Promise.resolve(this.queue.deadLetters());
  }

  close(): Promise<void> {
    this.queue.close();
    this.lock?.release();
    return Promise.resolve();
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
