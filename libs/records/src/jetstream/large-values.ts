import { randomUUID } from 'node:crypto';
import type { ObjectStore } from '@nats-io/obj';

const STALL_MS = 3000;

/** Values too large for one message. Each version is an object of its own, named after its record. */
export class LargeValues {
  constructor(private readonly objects: ObjectStore) {}

  async add(record: string, bytes: Uint8Array): Promise<string> {
    const name = `${record}/${randomUUID()}`;
    await this.objects.putBlob({ name }, bytes);
    return name;
  }

  /** Undefined when a writer has removed the object, even halfway through the read. */
  async read(name: string): Promise<Uint8Array | undefined> {
    const object = await this.objects.get(name);
    if (!object) return undefined;
    // The same failure ends the stream of data, where it is handled.
    object.error.catch(() => undefined);

    // The client waits for ever for a chunk that has been purged.
    const stalled = new AbortController();
    const timer = setTimeout(() => {
      stalled.abort(new Error('a large value stopped arriving'));
    }, STALL_MS);
    const chunks: Uint8Array[] = [];
    const write = (chunk: Uint8Array): void => {
      chunks.push(chunk);
      timer.refresh();
    };
    try {
      await object.data.pipeTo(new WritableStream({ write }), { signal: stalled.signal });
      return Buffer.concat(chunks);
    } catch (error) {
      if ((await this.objects.info(name))?.deleted) return undefined;
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }

  /** Includes any that a writer left behind when it crashed. */
  async allOf(record: string): Promise<string[]> {
    const names = (await this.objects.list()).map(({ name }) => name);
    return names.filter((name) => name.startsWith(`${record}/`));
  }

  async remove(name: string | undefined): Promise<void> {
    if (name !== undefined) await this.objects.delete(name);
  }
}
