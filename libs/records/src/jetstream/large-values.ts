import { randomUUID } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import type { ObjectStore } from '@nats-io/obj';

const WATCH_MS = 500;
const READ_TIMEOUT_MS = 60_000;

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

    // The client waits for ever for a chunk that has been purged, so look out for the object's removal.
    const gone = new AbortController();
    const watch = setInterval(() => {
      const checked = this.isRemoved(name).then((removed) => {
        if (removed) gone.abort();
      });
      checked.catch(gone.abort.bind(gone));
    }, WATCH_MS);
    try {
      const signal = AbortSignal.any([gone.signal, AbortSignal.timeout(READ_TIMEOUT_MS)]);
      return await buffer(object.data.pipeThrough(new TransformStream(), { signal }));
    } catch (error) {
      if (await this.isRemoved(name)) return undefined;
      throw error;
    } finally {
      clearInterval(watch);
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

  private async isRemoved(name: string): Promise<boolean> {
    return (await this.objects.info(name))?.deleted ?? true;
  }
}
