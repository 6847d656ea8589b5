import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { extname, join } from 'node:path';
import { isFloat32Array } from 'node:util/types';
import type { Embedding } from '@precedent/search-index';
import { z } from 'zod';

const HOST = join(import.meta.dirname, `model-host${extname(import.meta.filename)}`);

const Failure = z.object({ error: z.string() });
const Loaded = z.object({ id: z.string() });
const Embedded = z.object({ vectors: z.array(z.custom<Float32Array>(isFloat32Array)) });

/**
 * An embedding model in a process of its own. There its native runtime cannot block the service's event
 * loop, write to its stdout or take it down, and can be stopped at any moment.
 */
export class ModelProcess {
  /** Replies come in the order of the requests. */
  private readonly waiting: PromiseWithResolvers<unknown>[] = [];

  private constructor(
    readonly id: string,
    private readonly child: ChildProcess,
    private readonly ended: AbortSignal,
  ) {
    child.on('message', (reply) => this.waiting.shift()?.resolve(reply));
    ended.addEventListener('abort', () => {
      for (const { reject } of this.waiting.splice(0)) reject(ended.reason);
    });
  }

  /** Loads the model in `dir`. Its process ends when `signal` aborts, or when this one does. */
  static async start(
    dir: string,
    signal: AbortSignal,
    weights: 'best' | 'quantized' = 'best',
  ): Promise<ModelProcess> {
    const child = fork(HOST, [dir, weights], {
      // Left alone, V8 grows its young generation for the tokenizer's tables, and keeps it.
      execArgv: ['--max-semi-space-size=2'],
      env: { ...process.env, ORT_DISABLE_TELEMETRY: '1' },
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
      signal,
    });
    const ended = new AbortController();
    child.on('error', (error) => {
      ended.abort(error);
    });
    child.on('close', (code, killedBy) => {
      ended.abort(new Error(`its process ended with ${killedBy ?? `status ${String(code)}`}`));
    });
    try {
      return new ModelProcess(Loaded.parse(await nextReply(child, ended.signal)).id, child, ended.signal);
    } catch (error) {
      child.kill();
      throw error;
    }
  }

  /** Sent at once, so that the model goes on to the next request while this process is busy with the last answer. */
  async embed(texts: readonly string[]): Promise<Embedding[]> {
    this.ended.throwIfAborted();
    const reply = Promise.withResolvers<unknown>();
    this.waiting.push(reply);
    this.child.send(texts);
    const { vectors } = Embedded.parse(unlessFailed(await reply.promise));
    return vectors.map((vector) => ({ model: this.id, vector }));
  }

  stop(): void {
    this.child.kill();
  }
}

async function nextReply(child: ChildProcess, ended: AbortSignal): Promise<unknown> {
  const received: unknown[] = await once(child, 'message', { signal: ended }).catch((error: unknown) => {
    ended.throwIfAborted();
    throw error;
  });
  return unlessFailed(received[0]);
}

function unlessFailed(reply: unknown): unknown {
  const failure = Failure.safeParse(reply);
  if (failure.success) throw new Error(failure.data.error);
  return reply;
}
