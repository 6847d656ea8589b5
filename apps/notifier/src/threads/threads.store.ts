import { Injectable } from '@nestjs/common';
import { Records, type Collection } from '@precedent/records';
import { z } from 'zod';
import { purge } from './expiry.js';

export const Thread = z.object({ channel: z.string(), threadTs: z.string() });
export type Thread = z.infer<typeof Thread>;

/** Anybody in a channel can write in a thread, and each message costs a model call. */
export const MAX_READINGS = 30;

/** `read` names the messages that a model was asked about. */
const Summoned = z.object({ at: z.number(), read: z.array(z.string()) });

export function keyOfThread({ channel, threadTs }: Thread): string[] {
  return [channel, threadTs];
}

/** The threads in which somebody has mentioned the bot. */
@Injectable()
export class Threads {
  private readonly threads: Collection<z.infer<typeof Summoned>>;

  constructor(records: Records) {
    this.threads = records.collection({ name: 'slack-threads', schema: Summoned });
  }

  async summon(thread: Thread): Promise<void> {
    await this.threads.update(keyOfThread(thread), (known) => ({ read: [], ...known, at: Date.now() }));
  }

  async wasSummonedTo(thread: Thread): Promise<boolean> {
    return (await this.threads.get(keyOfThread(thread))) !== undefined;
  }

  /** Whether a model may read this message. Asking again about the same one counts once. */
  async mayRead(thread: Thread, ts: string): Promise<boolean> {
    const after = await this.threads.update(keyOfThread(thread), (known) =>
      known && !known.read.includes(ts) && known.read.length < MAX_READINGS
        ? { ...known, read: [...known.read, ts] }
        : known,
    );
    return after?.read.includes(ts) ?? false;
  }

  purge(): Promise<void> {
    return purge(this.threads);
  }
}
