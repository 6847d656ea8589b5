import { jetstreamManager, type StoredMsg, type StreamAPI } from '@nats-io/jetstream';
import { PrecedentError } from '@precedent/contracts';
import type { Key } from '../records.js';
import type { RawRecord, WholeStore } from '../whole-store.js';
import { MARK_KIND, readMark, writeMark } from './format-mark.js';
import { JetStreamStore } from './jetstream-store.js';
import type { NatsLink } from './nats-link.js';

const AT_ONCE = 32;

/** NATS has no snapshot and no transaction: each record is read, or written, whole and by itself. */
export class WholeBucket implements WholeStore {
  private readonly stream: string;
  private readonly root: string;
  private readonly objects: string;

  private constructor(
    private readonly store: JetStreamStore,
    private readonly streams: StreamAPI,
    namespace: string,
  ) {
    this.stream = `KV_${namespace}-records`;
    this.root = `$KV.${namespace}-records.`;
    this.objects = `${namespace}-large-records`;
  }

  static async open(link: NatsLink): Promise<WholeBucket> {
    const store = await JetStreamStore.open(link);
    await readMark(store);
    return new WholeBucket(store, (await jetstreamManager(link.connection)).streams, link.namespace);
  }

  async isHalfRestored(): Promise<boolean> {
    return (await readMark(this.store)).restoring;
  }

  async kinds(): Promise<string[]> {
    const kinds: string[] = [];
    for (const kind of await this.kindsEverWritten()) {
      const { done } = await this.store.scan(kind, [])[Symbol.asyncIterator]().next();
      if (!done) kinds.push(kind);
    }
    return kinds;
  }

  keys(kind: string): Promise<Key[]> {
    return Array.fromAsync(this.store.scan(kind, []), ({ key }) => key);
  }

  async *dump(except: readonly string[]): AsyncIterable<RawRecord> {
    for (const kind of await this.kindsEverWritten()) {
      if (except.includes(kind)) continue;
      for await (const { key, format, json } of this.store.scan(kind, [])) yield { kind, key, format, json };
    }
  }

  async replace(records: AsyncIterable<RawRecord>, keep: readonly string[]): Promise<void> {
    // Not written twice: a restore that filled NATS has left no room for that, until the purge.
    if (!(await this.isHalfRestored()) && !(await writeMark(this.store, true))) throw disturbed();
    for (const kind of await this.kindsEverWritten()) {
      if (!keep.includes(kind)) await this.streams.purge(this.stream, { filter: `${this.root}${kind}.>` });
    }
    await this.streams.purge(`OBJ_${this.objects}`);

    const batch: RawRecord[] = [];
    const flush = (): Promise<unknown> => Promise.all(batch.splice(0).map((record) => this.add(record)));
    for await (const record of records) if (batch.push(record) === AT_ONCE) await flush();
    await flush();
    if (!(await writeMark(this.store, false))) throw disturbed();
  }

  /** A delete leaves a marker under the record's name, and so does each version of a large value. */
  async compact(before: Date): Promise<number> {
    const records = await this.purgeMarkers(this.stream, `${this.root}>`, before, ({ header }) =>
      ['DEL', 'PURGE'].includes(header.get('KV-Operation')),
    );
    const objects = await this.purgeMarkers(
      `OBJ_${this.objects}`,
      `$O.${this.objects}.M.>`,
      before,
      (message) => message.json<{ deleted?: boolean }>().deleted === true,
    );
    return records + objects;
  }

  close(): Promise<void> {
    return this.store.close();
  }

  private async add({ kind, key, format, json }: RawRecord): Promise<void> {
    const slot = await this.store.read(kind, key);
    if (!(await slot.replace({ format, json }))) throw disturbed();
  }

  private async purgeMarkers(
    stream: string,
    pattern: string,
    before: Date,
    isMarker: (message: StoredMsg) => boolean,
  ): Promise<number> {
    const purge = async (subject: string): Promise<number> => {
      const last = await this.streams.getMessage(stream, { last_by_subj: subject });
      if (!last || last.time >= before || !isMarker(last)) return 0;
      // Only up to the marker, so that a record written since then stays.
      return (await this.streams.purge(stream, { filter: subject, seq: last.seq + 1 })).purged;
    };
    const subjects = await this.subjects(stream, pattern);
    let purged = 0;
    for (let start = 0; start < subjects.length; start += AT_ONCE) {
      for (const count of await Promise.all(subjects.slice(start, start + AT_ONCE).map(purge)))
        purged += count;
    }
    return purged;
  }

  private async kindsEverWritten(): Promise<string[]> {
    const subjects = await this.subjects(this.stream, `${this.root}>`);
    const kinds = new Set(subjects.map((subject) => subject.slice(this.root.length).replace(/\..*/, '')));
    return [...kinds].filter((kind) => kind !== MARK_KIND).sort();
  }

  private async subjects(stream: string, pattern: string): Promise<string[]> {
    const { state } = await this.streams.info(stream, { subjects_filter: pattern });
    return Object.keys(state.subjects ?? {});
  }
}

function disturbed(): PrecedentError {
  return new PrecedentError(
    'conflict',
    'Something else wrote to NATS during the restore. Stop it, and run the restore again.',
  );
}
