import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { messageOf } from '@precedent/contracts';

const DEFAULT_HUB = 'https://huggingface.co';
const STALL_MS = 8_000;

export const QUANTIZED = 'onnx/model_quantized.onnx';

/** Each entry lists alternatives, best first. Quantized weights are a quarter of the size, but recall less. */
export const MODEL_FILES = [
  ['config.json'],
  ['tokenizer_config.json'],
  ['tokenizer.json'],
  ['onnx/model.onnx', QUANTIZED],
];

export interface DownloadOptions {
  readonly hubUrl?: string;
  readonly signal: AbortSignal;
  /** How long the hub may send nothing. */
  readonly stallMs?: number;
  /** Whether to fetch the quantized weights as well, if the hub has them. */
  readonly withQuantized?: boolean;
}

/** Fetches a model's files into `dir`. It gives up on a connection that falls silent. */
export async function downloadModel(model: string, dir: string, options: DownloadOptions): Promise<void> {
  const hub = new URL(options.hubUrl ?? DEFAULT_HUB);
  const base = `${hub.origin}${hub.pathname.replace(/\/$/, '')}/${model}/resolve/main`;
  try {
    for (const alternatives of MODEL_FILES) {
      let found = false;
      for (const file of alternatives)
        found ||= await downloadFile(`${base}/${file}`, join(dir, file), options);
      if (!found) throw new Error(`it has no ${alternatives.join(' or ')}`);
    }
    if (options.withQuantized) await downloadFile(`${base}/${QUANTIZED}`, join(dir, QUANTIZED), options);
  } catch (error) {
    // All that fetch itself says is "fetch failed".
    const cause = typeof error === 'object' && error !== null && 'cause' in error ? error.cause : error;
    throw new Error(`the download from ${hub.host} failed: ${messageOf(cause) || messageOf(error)}`, {
      cause: error,
    });
  }
}

/** False when the hub has no such file. */
async function downloadFile(url: string, path: string, options: DownloadOptions): Promise<boolean> {
  const { signal, stallMs = STALL_MS } = options;
  const stalled = new AbortController();
  const watchdog = setTimeout(() => {
    stalled.abort(new Error(`it stalled for ${stallMs / 1000} s`));
  }, stallMs);
  try {
    const response = await fetch(url, { signal: AbortSignal.any([signal, stalled.signal]) });
    if (!response.ok || !response.body) {
      await response.body?.cancel();
      if (response.status === 404) return false;
      throw new Error(`HTTP ${response.status}`);
    }
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, watched(response.body, watchdog));
    return true;
  } finally {
    clearTimeout(watchdog);
  }
}

async function* watched(
  body: AsyncIterable<Uint8Array>,
  watchdog: NodeJS.Timeout,
): AsyncGenerator<Uint8Array> {
  for await (const chunk of body) {
    watchdog.refresh();
    yield chunk;
  }
}
