// The program that `ModelProcess` starts. It imports no file of ours, so Node can also run it as TypeScript.
import { createHash } from 'node:crypto';
import { createReadStream, existsSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';

const dir = z.string().parse(process.argv[2]);
const Request = z.array(z.string());
const Limit = z.number().positive().catch(Infinity);
const PER_TOKEN_OUTPUTS = ['last_hidden_state', 'token_embeddings', 'logits'];

/** The package's own types do not resolve under Node's rules for modules. */
interface Tokenizers {
  Tokenizer: new (tokenizer: object, config: object) => { encode(text: string): { ids: number[] } };
}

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

function readJson(file: string): Record<string, unknown> {
  return z.record(z.string(), z.unknown()).parse(JSON.parse(readFileSync(join(dir, file), 'utf8')));
}

/** The mean of the rows, scaled to length 1. */
function pooled(numbers: Float32Array, rows: number): Float32Array {
  const width = numbers.length / rows;
  const sum = new Float64Array(width);
  for (let row = 0; row < numbers.length; row += width)
    for (let at = 0; at < width; at++) sum[at] = (sum[at] ?? 0) + (numbers[row + at] ?? 0);
  const length = Math.hypot(...sum);
  return Float32Array.from(sum, (value) => value / length);
}

async function load(weights: string): Promise<(text: string) => Promise<Float32Array>> {
  // Imported here, so that a runtime which cannot load is reported like any other failure.
  const { InferenceSession, Tensor } = await import('onnxruntime-node');
  const tokenizers: Tokenizers = await import('@huggingface/tokenizers');
  const tokenizerConfig = readJson('tokenizer_config.json');
  const tokenizer = new tokenizers.Tokenizer(readJson('tokenizer.json'), tokenizerConfig);
  const maxTokens = Math.min(
    Limit.parse(tokenizerConfig.model_max_length),
    Limit.parse(readJson('config.json').max_position_embeddings),
  );
  const session = await InferenceSession.create(join(dir, weights), {
    // Left alone, the runtime starts a thread for every core of the host, whatever a container may use.
    intraOpNumThreads: Math.min(4, Math.ceil(availableParallelism() / 2)),
  });
  const output = PER_TOKEN_OUTPUTS.find((name) => session.outputNames.includes(name));
  if (!output) throw new Error(`it has none of the outputs ${PER_TOKEN_OUTPUTS.join(', ')}`);

  return async (text) => {
    const ids = tokenizer.encode(text).ids.slice(0, maxTokens);
    const inputs = Object.entries({
      input_ids: ids,
      attention_mask: ids.map(() => 1),
      token_type_ids: ids.map(() => 0),
      position_ids: ids.map((_, at) => at),
    })
      .filter(([name]) => session.inputNames.includes(name))
      .map(([name, values]) => [name, new Tensor('int64', values, [1, ids.length])] as const);
    const outputs = await session.run(Object.fromEntries(inputs));
    return pooled(z.instanceof(Float32Array).parse(outputs[output]?.data), ids.length);
  };
}

async function serve(): Promise<void> {
  // Weights that stand in for the best ones go by their name, and need none of their own.
  const standsIn = process.argv[3] === 'quantized';
  const quantized = standsIn || !existsSync(join(dir, 'onnx/model.onnx'));
  const weights = quantized ? 'onnx/model_quantized.onnx' : 'onnx/model.onnx';
  const id = standsIn ? '' : await identify(['tokenizer.json', weights]);
  const vectorOf = await load(weights);

  // One text at a time: in a batch, a quantized model's vectors depend on their neighbours.
  async function embed(texts: readonly string[]): Promise<Float32Array[]> {
    const vectors: Float32Array[] = [];
    for (const text of texts) {
      const vector = await vectorOf(text);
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
