import { Injectable } from '@nestjs/common';
import { Records, type Collection } from '@precedent/records';
import { z } from 'zod';
import { purge } from '../expiry.js';

export const Thread = z.object({ channel: z.string(), threadTs: z.string() });
export type Thread = z.infer<typeof Thread>;

/** Anybody in a channel can write in a thread, and each message costs a model call. */
export const MAX_MODEL_CALLS = 30;

/** `read` names the messages that a model was asked about. */
const MentionedThread = z.object({ at: z.number(), read: z.array(z.string()) });

export function keyOfThread({ channel, threadTs }: Thread): string[] {
  return [channel, threadTs];
}

/** The threads in which somebody has mentioned the bot. */
@Injectable()
export class Threads {
  private readonly threads: Collection<z.infer<typeof MentionedThread>>;

  constructor(records: Records) {
    this.threads = records.collection({ name: 'slack-threads', schema: MentionedThread });
  }

  async recordMention(thread: Thread): Promise<void> {
    await this.threads.update(keyOfThread(thread), (known) => ({ read: [], ...known, at: Date.now() }));
  }

  async hasMention(thread: Thread): Promise<boolean> {
    return (await this.threads.get(keyOfThread(thread))) !== undefined;
  }

  /** Counts this message against the thread's limit of model calls, once. False when the limit is reached. */
  async allowModelCall(thread: Thread, ts: string): Promise<boolean> {
    const after = await this.threads.update(keyOfThread(thread), (known) =>
      known && !known.read.includes(ts) && known.read.length < MAX_MODEL_CALLS
        ? { ...known, read: [...known.read, ts] }
        : known,
    );
    return after?.read.includes(ts) ?? false;
  }

  purge(): Promise<void> {
    return purge(this.threads);
  }
}
