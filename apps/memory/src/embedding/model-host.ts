// The program that `ModelProcess` starts. It imports no file of ours, so Node can also run it as TypeScript.
import { createHash } from 'node:crypto';
import { createReadStream, existsSync } from 'node:fs';
import { enableCompileCache, flushCompileCache } from 'node:module';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';

const dir = z.string().parse(process.argv[2]);
const Request = z.array(z.string());

function reply(message: object): void {
  if (process.connected) process.send?.(message);
}

function fail(error: unknown): void {
  reply({ error: error instanceof Error ? error.message : String(error) });
}

/** Names the model by its content, since a name or a folder can come to hold another one. */
async function identify(files: readonly string[]): Promise<string> {
  const hash = createHash('sha256');
  for (const file of files) {
    for await (const chunk of createReadStream(join(dir, file)))
      hash.update(z.instanceof(Buffer).parse(chunk));
  }
  return hash.digest('hex').slice(0, 16);
}

async function serve(): Promise<void> {
  enableCompileCache();
  const { env, pipeline } = await import('@huggingface/transformers');
  // The process is ended by a signal, at which nothing would be written.
  flushCompileCache();
  env.allowRemoteModels = false;
  env.useFSCache = false;
  // Weights that stand in for the best ones go by their name, and need none of their own.
  const standsIn = process.argv[3] === 'quantized';
  const quantized = standsIn || !existsSync(join(dir, 'onnx/model.onnx'));
  const weights = quantized ? 'onnx/model_quantized.onnx' : 'onnx/model.onnx';
  const id = standsIn ? '' : await identify(['tokenizer.json', weights]);
  const extract = await pipeline('feature-extraction', dir, {
    dtype: quantized ? 'q8' : 'fp32',
    // Left alone, the runtime starts a thread for every core of the host, whatever a container may use.
    session_options: { intraOpNumThreads: Math.min(4, Math.ceil(availableParallelism() / 2)) },
  });

  // One text at a time: in a batch, a quantized model's vectors depend on their neighbours.
  async function embed(texts: readonly string[]): Promise<Float32Array[]> {
    const vectors: Float32Array[] = [];
    for (const text of texts) {
      const output = await extract(text, { pooling: 'mean', normalize: true });
      const vector = z.instanceof(Float32Array).parse(output.data);
      if (!vector.every(Number.isFinite)) throw new Error('its output is not a number');
      vectors.push(vector);
    }
    return vectors;
  }

  await embed(['A model that loads may still fail to run.']);
  let turn = Promise.resolve();
  process.on('message', (request) => {
    turn = turn
      .then(() => embed(Request.parse(request)))
      .then((vectors) => {
        reply({ vectors });
      }, fail);
  });
  reply({ id });
}

await serve().catch(fail);
