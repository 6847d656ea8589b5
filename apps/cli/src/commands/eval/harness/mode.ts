import { basename, join } from 'node:path';
import type { ModelSettings } from '@precedent/config';
import { digest, DigestPrompts, PrecedentError, type Depth } from '@precedent/contracts';
import type { Context } from '../../../context.js';
import { Meter } from './meter.js';
import { RunFolder, slugOf } from './run-folder.js';
import { inSandbox } from './sandbox.js';
import { liveModels, recordedModel, setupOf, type Setup } from './setup.js';

const DEFAULT_BUDGET_USD = 5;

export interface RunOptions {
  readonly format: 'text' | 'json';
  readonly depth?: Depth;
  readonly judgeModel?: string;
  readonly budget?: number;
  readonly record?: string;
  readonly replay?: string;
  readonly fresh?: boolean;
  readonly check?: boolean;
}

/** Where a run's answers come from, and where they are kept. */
export interface Mode {
  readonly setup: Setup;
  readonly reviewer: ModelSettings;
  /** A replay has none. */
  readonly judge: ModelSettings | undefined;
  readonly folder: RunFolder;
  readonly meter: Meter;
}

const mistake = (message: string): PrecedentError => new PrecedentError('invalid-input', message);

/** `source` is the full path or the address of the data, and names the run's folder unless `--record` does. */
export async function modeOf(
  context: Context,
  source: string,
  options: RunOptions,
  memoryFile?: string,
): Promise<Mode> {
  if (options.replay !== undefined) return replayed(context, options.replay, memoryFile);
  if (options.check) throw mistake('--check compares a replay with its recording, so give --replay.');
  return live(context, source, options, memoryFile);
}

async function live(
  context: Context,
  source: string,
  options: RunOptions,
  memoryFile: string | undefined,
): Promise<Mode> {
  const { settings } = context;
  const models = liveModels(context, options.judgeModel);
  const unpriced = [models.reviewer, models.judge].find(({ price }) => !price);
  if (unpriced) {
    const message = `The price of ${unpriced.id} is unknown, so spending cannot be capped. Set PRECEDENT_MODEL_PRICES.`;
    if (options.budget !== undefined) throw mistake(message);
    context.terminal.notices([message]);
  }
  const prompts = await inSandbox(context, {}, (bus) => bus.request(DigestPrompts, {}));
  const name = `${slugOf(basename(source))}-${digest([source], 8)}`;
  return {
    ...models,
    setup: setupOf(models, {
      depth: options.depth ?? settings.depth,
      embeddingModel: settings.embedding.model,
      memoryFile,
      prompts: prompts.digest,
    }),
    folder: new RunFolder(context.resolve(options.record ?? join(settings.home, 'evaluations', name))),
    meter: new Meter(context, false, unpriced ? Infinity : (options.budget ?? DEFAULT_BUDGET_USD)),
  };
}

/** A replay takes its settings from the recording, so that it means the same on every machine. */
async function replayed(context: Context, dir: string, memoryFile: string | undefined): Promise<Mode> {
  const folder = new RunFolder(context.resolve(dir));
  const setup = await folder.recordedSetup();
  if (setup.memoryFile !== memoryFile) {
    const advice = setup.memoryFile ? 'Give --memory the file that it was made with.' : 'Leave out --memory.';
    throw mistake(`${dir} was recorded with other memories. ${advice}`);
  }
  return {
    setup,
    folder,
    reviewer: recordedModel(setup),
    judge: undefined,
    meter: new Meter(context, true, Infinity),
  };
}
