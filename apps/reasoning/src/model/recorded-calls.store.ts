import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Records, type Collection, type RecordKind } from '@precedent/records';
import { log } from '@precedent/telemetry';
import { z } from 'zod';
import { ModelReply } from './model.js';

const RecordedCall = z.object({ reply: ModelReply, at: z.iso.datetime() });
type RecordedCall = z.infer<typeof RecordedCall>;
export const RECORDED_CALLS: RecordKind<RecordedCall> = {
  name: 'model-calls',
  schema: RecordedCall,
  backup: 'transient',
};

const ABANDONED_AFTER_MS = 24 * 60 * 60 * 1000;

/** Finished model calls, kept until their job ends so that a redelivered job does not pay for them twice. */
@Injectable()
export class RecordedCalls implements OnApplicationBootstrap {
  private readonly calls: Collection<RecordedCall>;

  constructor(records: Records) {
    this.calls = records.collection(RECORDED_CALLS);
  }

  async find(jobId: string, callId: string): Promise<ModelReply | undefined> {
    return (await this.calls.get([jobId, callId]))?.reply;
  }

  async record(jobId: string, callId: string, reply: ModelReply): Promise<void> {
    await this.calls.put([jobId, callId], { reply, at: new Date().toISOString() });
  }

  async discard(jobId: string): Promise<void> {
    for (const { key } of await Array.fromAsync(this.calls.list([jobId]))) await this.calls.delete(key);
  }

  async discardAll(): Promise<void> {
    for (const { key } of await Array.fromAsync(this.calls.list())) await this.calls.delete(key);
  }

  async onApplicationBootstrap(): Promise<void> {
    await this.removeAbandoned().catch((error: unknown) => {
      log.warn({ error }, 'Abandoned model calls could not be removed');
    });
  }

  /** An interrupted command never comes back for its calls. */
  private async removeAbandoned(): Promise<void> {
    for (const { key, value } of await Array.fromAsync(this.calls.list())) {
      if (Date.now() - Date.parse(value.at) > ABANDONED_AFTER_MS) await this.calls.delete(key);
    }
  }
}
