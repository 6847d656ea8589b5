import { JetStreamApiError, type JetStreamManager, type StoredMsg } from '@nats-io/jetstream';
import { DeadLetter, MAX_DEAD_PAYLOAD_BYTES, noLongerKept, payloadOf } from '../dead-letter.js';
import { currentConsumer } from '../moved-consumers.js';
import type { Message } from '../transport.js';
import { consumerName, type EventStreams } from './event-streams.js';
import { originOf } from './lanes.js';
import type { Pulled } from './pull.js';
import { inNamespace, received } from './wire.js';

/** A letter of any other subject is a newer version's, and is left alone. */
const SUBJECT = 'precedent.dead-letter.v1';
/** A stream cannot deliver to one consumer, so a replay is a copy that every other service passes over. */
const ONLY_FOR = 'precedent-only-for';
/** Where the event is in its stream: the first as it was published, then each replay of it. */
const COPIES = 'precedent-copies';

interface Stored {
  readonly seq: number;
  readonly letter: DeadLetter;
  readonly copies: readonly number[];
}

export function isMeantFor(service: string, subject: string, { headers }: Message): boolean {
  const onlyFor = headers[ONLY_FOR];
  return onlyFor === undefined || onlyFor === service || currentConsumer(onlyFor, subject) === service;
}

/** Dead letters in JetStream, and the events that they stand for. */
export class DeadLetterStream {
  constructor(private readonly streams: EventStreams) {}

  add(letter: DeadLetter, event: Pulled): Promise<void> {
    const headers = { [COPIES]: [...copiesIn(event.message), originOf(event)].join(' ') };
    const message = { headers, body: Buffer.from(JSON.stringify(letter)) };
    return this.streams.add(SUBJECT, message, event.id);
  }

  async count(): Promise<number> {
    return (await this.manager.streams.info(this.streams.letters)).state.messages;
  }

  async list(): Promise<DeadLetter[]> {
    return Array.fromAsync(this.all(), ({ letter }) => letter);
  }

  async replay(id: string): Promise<boolean> {
    const stored = await this.find(id);
    if (!stored) return false;
    const { headers, body } = await this.eventOf(stored);
    const marks = { [ONLY_FOR]: stored.letter.service, [COPIES]: stored.copies.join(' ') };
    // Stored before the letter goes, and under the letter's id: a crash loses nothing, and a race sends one.
    await this.streams.add(
      stored.letter.subject,
      { headers: { ...headers, ...marks }, body },
      `replay:${id}`,
    );
    await this.erase(this.streams.letters, stored.seq);
    return true;
  }

  async discard(id: string): Promise<boolean> {
    const all = await Array.fromAsync(this.all());
    const stored = all.find(({ letter }) => letter.id === id);
    if (!stored) return false;
    const [first, ...replays] = stored.copies;
    const isNeeded =
      all.some((other) => other !== stored && other.copies[0] === first) ||
      (await this.isOwed(stored.letter, first));
    for (const seq of isNeeded ? replays : stored.copies) {
      if (await this.copyOf(stored.letter, seq)) await this.erase(this.streams.events, seq);
    }
    await this.erase(this.streams.letters, stored.seq);
    return true;
  }

  private get manager(): JetStreamManager {
    return this.streams.manager;
  }

  /** Oldest first. The server skips the gaps that replays have left. */
  private async *all(): AsyncIterable<Stored> {
    const from = { seq: 1, next_by_subj: inNamespace(this.streams.namespace, SUBJECT) };
    for (;;) {
      const stored = await this.manager.streams.getMessage(this.streams.letters, from);
      if (!stored) return;
      from.seq = stored.seq + 1;
      const letter = DeadLetter.parse(stored.json());
      // A stored message cannot be rewritten, so a letter passes to its new service as it is read.
      letter.service = currentConsumer(letter.service, letter.subject);
      yield { seq: stored.seq, letter, copies: copiesIn(messageIn(stored)) };
    }
  }

  /** Reads no further than it must, so that replaying them all in order reads each one once. */
  private async find(id: string): Promise<Stored | undefined> {
    for await (const stored of this.all()) if (stored.letter.id === id) return stored;
    return undefined;
  }

  /** An event expires a little before its letter does, and then the letter's own copy has to do. */
  private async eventOf({ letter, copies }: Stored): Promise<Message> {
    const kept = await this.copyOf(letter, copies.at(-1));
    if (kept) return kept;
    const body = Buffer.from(letter.payload);
    if (body.length >= MAX_DEAD_PAYLOAD_BYTES) throw noLongerKept(letter.id);
    return { headers: {}, body };
  }

  /** Checks what it finds, since a stream that was set up again gives old numbers to other events. */
  private async copyOf(
    { subject, payload }: DeadLetter,
    seq: number | undefined,
  ): Promise<Message | undefined> {
    const stored = seq && (await this.manager.streams.getMessage(this.streams.events, { seq }));
    if (!stored || stored.subject !== inNamespace(this.streams.namespace, subject)) return undefined;
    return payloadOf(stored.data) === payload ? messageIn(stored) : undefined;
  }

  /** Whether a service other than the one that gave up may have yet to handle the event. */
  private async isOwed({ service, subject }: DeadLetter, seq = 0): Promise<boolean> {
    const consumers = await Array.fromAsync(this.manager.consumers.list(this.streams.events));
    return consumers.some(
      ({ name, config, ack_floor, delivered, num_ack_pending }) =>
        name !== consumerName(service, subject) &&
        config.filter_subject === inNamespace(this.streams.namespace, subject) &&
        (num_ack_pending > 0 ? ack_floor : delivered).stream_seq < seq,
    );
  }

  /** Has the server overwrite the message. Somebody else may have just done so. */
  private async erase(stream: string, seq: number): Promise<void> {
    try {
      await this.manager.streams.deleteMessage(stream, seq, true);
    } catch (error) {
      const isGone =
        error instanceof JetStreamApiError && !(await this.manager.streams.getMessage(stream, { seq }));
      if (!isGone) throw error;
    }
  }
}

function messageIn({ header, data }: StoredMsg): Message {
  return received({ headers: header, data });
}

function copiesIn({ headers }: Message): number[] {
  return headers[COPIES]?.match(/\d+/g)?.map(Number) ?? [];
}
