import { JetStreamApiCodes, JetStreamApiError, jetstreamManager, type StreamAPI } from '@nats-io/jetstream';
import { Kvm, type KV } from '@nats-io/kv';
import { Objm } from '@nats-io/obj';
import { digest, LIMITS, messageOf, PrecedentError } from '@precedent/contracts';
import { z } from 'zod';
import type { Key } from '../records.js';
import type { Slot, Store, Stored } from '../store.js';
import { LargeValues } from './large-values.js';
import type { NatsLink } from './nats-link.js';

const READS_AT_ONCE = 32;

const Envelope = z.object({ key: z.array(z.string()), format: z.int(), json: z.string() });
type Envelope = z.infer<typeof Envelope>;
/** The bucket holds the record itself, or the name of the object that does. */
const BucketValue = z.union([Envelope, z.object({ object: z.string() })]);

interface Entry {
  /** 0 for a name that was never written. */
  readonly revision: number;
  readonly envelope?: Envelope;
  readonly object?: string;
}

// NATS allows few characters in a name, and limits its length. So each part is hashed to one token, which
// keeps a prefix a wildcard, and the key travels in the value. The last token lets `>` match a whole key too.
const tokensOf = (kind: string, key: Key): string => [kind, ...key.map((part) => digest([part]))].join('.');
const nameOf = (kind: string, key: Key): string => `${tokensOf(kind, key)}.record`;

export class JetStreamStore implements Store {
  private constructor(
    private readonly link: NatsLink,
    private readonly streams: StreamAPI,
    private readonly bucket: KV,
    private readonly largeValues: LargeValues,
  ) {}

  static open(link: NatsLink): Promise<JetStreamStore> {
    return explained(async () => {
      const { connection, namespace } = link;
      const { streams } = await jetstreamManager(connection);
      // A direct read may come from a replica that is behind.
      const bucket = await new Kvm(connection).create(bucketOf(link), { history: 1, allow_direct: false });
      const objects = await new Objm(connection).create(`${namespace}-large-records`);
      return new JetStreamStore(link, streams, bucket, new LargeValues(objects));
    });
  }

  async read(kind: string, key: Key): Promise<Slot> {
    const name = nameOf(kind, key);
    const entry = await explained(() => this.load(name));
    return {
      stored: entry.envelope,
      replace: (next) => explained(() => this.replace(name, entry, { key: [...key], ...next })),
    };
  }

  delete(kind: string, key: Key): Promise<void> {
    const name = nameOf(kind, key);
    return explained(async () => {
      for (;;) {
        const entry = await this.bucket.get(name);
        if (!entry) return;
        // Listed before the purge: whoever uploaded one of these can no longer commit it.
        const objects = await this.largeValues.allOf(name);
        if (!(await unlessChanged(this.bucket.purge(name, { previousSeq: entry.revision })))) continue;
        for (const object of objects) await this.largeValues.remove(object);
        return;
      }
    });
  }

  async *scan(kind: string, prefix: Key): AsyncIterable<Stored & { key: Key }> {
    const names = await explained(() => this.namesMatching(`${tokensOf(kind, prefix)}.>`));
    for (let start = 0; start < names.length; start += READS_AT_ONCE) {
      const batch = names.slice(start, start + READS_AT_ONCE);
      const entries = await explained(() => Promise.all(batch.map((name) => this.load(name))));
      yield* entries.flatMap(({ envelope }) => envelope ?? []);
    }
  }

  /** NATS compacts in its own time. */
  compact(): Promise<void> {
    return Promise.resolve();
  }

  close(): Promise<void> {
    return this.link.close();
  }

  /** Asks the stream, since the client's `keys()` ends early, with no error, when its consumer falls silent. */
  private async namesMatching(pattern: string): Promise<string[]> {
    const bucket = bucketOf(this.link);
    const root = `$KV.${bucket}.`;
    const { state } = await this.streams.info(`KV_${bucket}`, { subjects_filter: root + pattern });
    return Object.keys(state.subjects ?? {}).map((subject) => subject.slice(root.length));
  }

  private async load(name: string, missingObject?: string): Promise<Entry> {
    const entry = await this.bucket.get(name);
    if (entry?.operation !== 'PUT') return { revision: entry?.revision ?? 0 };
    const { revision } = entry;
    const value = parse(BucketValue, entry.value, name);
    if (!('object' in value)) return { revision, envelope: value };

    if (value.object === missingObject) throw damaged(name);
    const bytes = await this.largeValues.read(value.object);
    if (!bytes) return this.load(name, value.object);
    return { revision, envelope: parse(Envelope, bytes, name), object: value.object };
  }

  private async replace(name: string, previous: Entry, envelope: Envelope): Promise<boolean> {
    const bytes = Buffer.from(JSON.stringify(envelope));
    const object = bytes.length > LIMITS.messageBytes ? await this.largeValues.add(name, bytes) : undefined;
    const value = object ? JSON.stringify({ object }) : bytes;
    const written = await unlessChanged(this.bucket.put(name, value, { previousSeq: previous.revision }));
    await this.largeValues.remove(written ? previous.object : object);
    return written;
  }
}

const bucketOf = ({ namespace }: NatsLink): string => `${namespace}-records`;

const CHANGED: readonly number[] = [
  JetStreamApiCodes.StreamWrongLastSequence,
  JetStreamApiCodes.StreamWrongLastSequenceUnknown,
];

async function unlessChanged(write: Promise<unknown>): Promise<boolean> {
  try {
    await write;
    return true;
  } catch (error) {
    if (error instanceof JetStreamApiError && CHANGED.includes(error.code)) return false;
    throw error;
  }
}

function parse<T>(schema: z.ZodType<T>, bytes: Uint8Array, name: string): T {
  try {
    return schema.parse(JSON.parse(new TextDecoder().decode(bytes)));
  } catch {
    throw damaged(name);
  }
}

function damaged(name: string): PrecedentError {
  return new PrecedentError(
    'internal',
    `${name} in NATS is damaged. Restore it from a backup, or delete it.`,
  );
}

/** The limits of the account, of the server and of its storage, and a write that the stream refused. */
const NO_ROOM: readonly number[] = [10_002, 10_023, 10_047, 10_077];

async function explained<T>(work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    if (cause instanceof PrecedentError) throw cause;
    const message =
      cause instanceof JetStreamApiError && NO_ROOM.includes(cause.code)
        ? `NATS has no room for more records (${messageOf(cause)}). Give JetStream more storage.`
        : `The records in NATS are out of reach (${messageOf(cause)}). Try again.`;
    throw new PrecedentError('unavailable', message, { cause });
  }
}
