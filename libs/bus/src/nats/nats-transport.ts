import type { Msg } from '@nats-io/transport-node';
import { PrecedentError } from '@precedent/contracts';
import { log } from '@precedent/telemetry';
import type { Subscription } from '../bus.js';
import type { DeadLetter } from '../dead-letter.js';
import { InFlight } from '../in-flight.js';
import { formerConsumer } from '../moved-consumers.js';
import type { Consumer, Consuming, Listener, Message, Responder, Transport } from '../transport.js';
import { DeadLetterStream, isMeantFor } from './dead-letter-stream.js';
import { EventStreams } from './event-streams.js';
import { HandOver } from './hand-over.js';
import { attemptOf } from './lanes.js';
import { NatsLink } from './link.js';
import type { Pulled } from './pull.js';
import { PullWorker } from './pull-worker.js';
import { answer, ask } from './requests.js';
import { headersOf, inNamespace, natsFailed, received } from './wire.js';

export class NatsTransport implements Transport {
  private readonly letters: DeadLetterStream;

  private constructor(
    private readonly link: NatsLink,
    private readonly streams: EventStreams,
    private readonly ackWaitMs: number,
  ) {
    this.letters = new DeadLetterStream(streams);
  }

  static async open(url: string, ackWaitMs: number): Promise<NatsTransport> {
    const link = await NatsLink.open(url);
    try {
      return new NatsTransport(link, await EventStreams.open(link), ackWaitMs);
    } catch (error) {
      await link.close();
      throw natsFailed('set up the event streams', error);
    }
  }

  async request(subject: string, message: Message, timeoutMs: number): Promise<Message> {
    // The client would drop the request and leave the caller to wait out the whole timeout.
    if (!this.link.isConnected) throw natsFailed(`carry ${subject}`, 'the connection is down');
    return explained(
      `carry ${subject}`,
      ask(this.link, subject, message, { timeoutMs, ackWaitMs: this.ackWaitMs }),
    );
  }

  respond(service: string, subject: string, responder: Responder): Promise<Subscription> {
    return this.subscribe(subject, service, (request) => answer(this.link.connection, request, responder));
  }

  signal(subject: string, message: Message): void {
    this.link.connection.publish(this.named(subject), message.body, { headers: headersOf(message) });
  }

  listen(subject: string, listener: Listener): Promise<Subscription> {
    return this.subscribe(subject, undefined, (signal) => Promise.resolve(received(signal)).then(listener));
  }

  publish(subject: string, message: Message, id: string): Promise<void> {
    return explained(`store ${subject}`, this.streams.add(subject, message, id));
  }

  async consume(service: string, subject: string, consumer: Consumer, slots: number): Promise<Consuming> {
    const { link, streams, ackWaitMs } = this;
    const queue = { service, subject, ackWaitMs };
    const { config } = await explained(
      `set up a consumer of ${subject}`,
      streams.consumerFor(service, subject, ackWaitMs),
    );
    const worker = new PullWorker(link, streams, queue, slots, (event) =>
      isMeantFor(service, subject, event.message) ? this.deliver(event, consumer) : event.ack(),
    );
    const from = formerConsumer(service, subject);
    if (from === undefined || !config.opt_start_seq) return worker;
    const handOver = new HandOver(link, streams, from, queue, config.opt_start_seq);
    return { depth: () => worker.depth(), close: () => handOver.close().then(() => worker.close()) };
  }

  countDeadLetters(): Promise<number> {
    return explained('count the dead letters', this.letters.count());
  }

  deadLetters(): Promise<DeadLetter[]> {
    return explained('list the dead letters', this.letters.list());
  }

  replayDeadLetter(id: string): Promise<boolean> {
    return explained('replay the dead letter', this.letters.replay(id));
  }

  discardDeadLetter(id: string): Promise<boolean> {
    return explained('discard the dead letter', this.letters.discard(id));
  }

  async check(): Promise<void> {
    if (!this.link.isConnected) throw natsFailed('be reached', 'the connection is down');
    await explained('be reached', this.streams.manager.getAccountInfo());
  }

  close(): Promise<void> {
    return this.link.close();
  }

  private async deliver(event: Pulled, consumer: Consumer): Promise<void> {
    const heartbeat = setInterval(() => {
      event.working();
    }, this.ackWaitMs / 3);
    const outcome = await consumer(event.message, attemptOf(event));
    clearInterval(heartbeat);
    if (outcome.kind === 'retry') {
      event.retryAfter(outcome.delayMs);
      return;
    }
    if (outcome.kind === 'abandoned') await this.letters.add(outcome.letter, event);
    await event.ack();
  }

  private async subscribe(
    subject: string,
    queue: string | undefined,
    handle: (message: Msg) => Promise<void>,
  ): Promise<Subscription> {
    const handling = new InFlight();
    const subscription = this.link.connection.subscribe(this.named(subject), {
      queue,
      callback: (error, message) => {
        if (error) log.error({ subject, err: error }, 'NATS ended a subscription');
        else handling.add(handle(message));
      },
    });
    await this.link.ifReachable(this.link.connection.flush());
    return {
      close: async () => {
        await this.link.ifReachable(subscription.drain());
        subscription.unsubscribe();
        await handling.drained();
      },
    };
  }

  private named(subject: string): string {
    return inNamespace(this.link.namespace, subject);
  }
}

function explained<T>(task: string, work: Promise<T>): Promise<T> {
  return work.catch((error: unknown) => {
    throw error instanceof PrecedentError ? error : natsFailed(task, error);
  });
}
