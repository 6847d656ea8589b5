import { basename, join } from 'node:path';
import { digest, DigestPrompts, ImportRow, PrecedentError, type Depth } from '@precedent/contracts';
import { redactFields } from '@precedent/redaction';
import type { Context } from '../../../context.js';
import type { ExitStatus } from '../../../exit-status.js';
import { readRows } from '../../../input/json-lines.js';
import { Meter } from './meter.js';
import { render } from './render.js';
import { readBench, slugOf, type Filters } from './rows.js';
import { RunFolder } from './run-folder.js';
import { runRows, type Run } from './runner.js';
import { inSandbox } from './sandbox.js';
import { liveModels, recordedModel, setupOf } from './setup.js';
import { Sources } from './sources.js';
import { exitStatusOf, summarise } from './summary.js';

const DEFAULT_BUDGET_USD = 5;

export interface ReviewsOptions extends Filters {
  readonly format: 'text' | 'json';
  readonly clones?: string;
  readonly diffs?: string;
  readonly memory?: string;
  readonly depth?: Depth;
  readonly judgeModel?: string;
  readonly budget?: number;
  readonly record?: string;
  readonly replay?: string;
  readonly fresh?: boolean;
  readonly check?: boolean;
}

type Mode = Pick<Run, 'setup' | 'reviewer' | 'judge' | 'folder' | 'meter'>;

const mistake = (message: string): PrecedentError => new PrecedentError('invalid-input', message);

export async function evalReviews(
  context: Context,
  path: string,
  options: ReviewsOptions,
): Promise<ExitStatus> {
  const { terminal } = context;
  const { replay, check = false, fresh = false } = options;
  if (check && replay === undefined)
    throw mistake('--check compares a replay with its recording, so give --replay.');
  const rows = await readBench(context, path, options);
  const sources = new Sources(context, path, options);
  const imported: ImportRow[] = [];
  for (const { value } of options.memory === undefined
    ? []
    : await readRows(context, options.memory, ImportRow)) {
    imported.push(await redactFields(ImportRow, value));
  }
  const memoryFile = imported.length > 0 ? digest(imported, 12) : undefined;

  const mode = await (replay === undefined
    ? live(context, path, options, memoryFile)
    : replayed(context, replay, memoryFile));
  using held = new DisposableStack();
  if (replay === undefined) held.use(await mode.folder.claim(mode.setup, fresh));
  const run = { context, sources, imported, ...mode };
  const summary = summarise(run, await runRows(run, rows));

  if (options.format === 'json') terminal.json(summary);
  else terminal.result(render(summary));
  if (summary.replay?.reworded) {
    terminal.notices([
      `Answers recorded for prompts that have changed since: ${summary.replay.reworded}. ` +
        'They test the code around the model, and say nothing of the new prompts.',
    ]);
  }
  if (check) for (const regression of summary.replay?.regressions ?? []) terminal.error(regression);
  if (summary.rows.scored === 0)
    terminal.error(`No row could be scored. ${summary.failures[0]?.message ?? ''}`);
  return exitStatusOf(summary, check);
}

async function live(
  context: Context,
  path: string,
  options: ReviewsOptions,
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
  const name = `${slugOf(basename(path))}-${digest([context.resolve(path)], 8)}`;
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
