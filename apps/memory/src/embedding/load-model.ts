import { existsSync, statSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, rename, rm } from 'node:fs/promises';
import { dirname, join, relative, resolve } from 'node:path';
import type { EmbeddingSettings } from '@precedent/config';
import { messageOf } from '@precedent/contracts';
import { log } from '@precedent/telemetry';
import { downloadModel, MODEL_FILES } from './download.js';
import { ModelProcess } from './model-process.js';

const HUB_NAME = /^\w[\w.-]*\/\w[\w.-]*$/;

/**
 * Starts the model from its folder, the cache or the hub. A hub name is never looked for in the working
 * directory, which holds the untrusted code under review; a folder is written as `./name` or in full.
 */
export async function loadModel(settings: EmbeddingSettings, signal: AbortSignal): Promise<ModelProcess> {
  const { model, cacheDir } = settings;
  if (!HUB_NAME.test(model)) {
    if (!existsSync(model)) throw new Error('it is neither a folder nor a hub name such as owner/model');
    return ModelProcess.start(resolve(model), signal);
  }

  const cached = join(cacheDir, model);
  if (existsSync(cached)) {
    try {
      return await ModelProcess.start(cached, signal);
    } catch (error) {
      signal.throwIfAborted();
      log.warn(
        { folder: cached, setupErr: error },
        'The embedding model does not load, and is downloaded again',
      );
    }
  }
  return install(settings, cached, signal);
}

/** Whether this is the model that every figure and threshold was measured on. */
export function isDefaultModel({ model }: EmbeddingSettings): boolean {
  return /(^|\/)all-MiniLM-L6-v2\/?$/i.test(model);
}

export function folderOf({ model, cacheDir }: EmbeddingSettings): string {
  return HUB_NAME.test(model) ? join(cacheDir, model) : resolve(model);
}

/** Changes whenever the model's files do. Reading it takes no time, where loading them takes a second. */
export function filesOf(settings: EmbeddingSettings): string[] {
  const dir = folderOf(settings);
  return MODEL_FILES.flat().map((file) => {
    try {
      const { ino, size, ctimeMs } = statSync(join(dir, file));
      return [dir, file, ino, size, ctimeMs].join(' ');
    } catch {
      return '';
    }
  });
}

/** Files enter the cache only after they have been seen to work. */
async function install(
  settings: EmbeddingSettings,
  cached: string,
  signal: AbortSignal,
): Promise<ModelProcess> {
  await mkdir(dirname(cached), { recursive: true });
  const staging = await mkdtemp(`${cached}.download-`);
  try {
    await downloadModel(settings.model, staging, {
      hubUrl: settings.hubUrl,
      signal,
      withQuantized: isDefaultModel(settings),
    });
    const running = await ModelProcess.start(staging, signal).catch((error: unknown) => {
      throw new Error(`the download is corrupt or cannot run here: ${messageOf(error)}`, { cause: error });
    });
    await moveInto(staging, cached).catch((error: unknown) => {
      log.warn({ folder: cached, setupErr: error }, 'The embedding model could not be kept');
    });
    return running;
  } finally {
    await rm(staging, { recursive: true, force: true });
  }
}

/** Whole if the place is free. Otherwise file by file, so that a process loading from it misses none. */
async function moveInto(staging: string, cached: string): Promise<void> {
  try {
    await rename(staging, cached);
  } catch {
    for (const entry of await readdir(staging, { recursive: true, withFileTypes: true })) {
      if (!entry.isFile()) continue;
      const source = join(entry.parentPath, entry.name);
      const target = join(cached, relative(staging, source));
      await mkdir(dirname(target), { recursive: true });
      await rename(source, target);
    }
  }
}
