import { digest, ImportRow } from '@precedent/contracts';
import { redactFields } from '@precedent/redaction';
import type { Context } from '../../../context.js';
import type { ExitStatus } from '../../../exit-status.js';
import { readRows } from '../../../input/json-lines.js';
import { modeOf, type RunOptions } from '../harness/mode.js';
import { exitStatusOf, reportReplay } from '../harness/report.js';
import { render } from './render.js';
import { readBench, type Filters } from './rows.js';
import { runRows } from './runner.js';
import { Sources } from './sources.js';
import { summarise } from './summary.js';

export interface ReviewsOptions extends Filters, RunOptions {
  readonly clones?: string;
  readonly diffs?: string;
  readonly memory?: string;
}

export async function evalReviews(
  context: Context,
  path: string,
  options: ReviewsOptions,
): Promise<ExitStatus> {
  const { terminal } = context;
  const { replay, fresh = false } = options;
  const rows = await readBench(context, path, options);
  const sources = new Sources(context, path, options);
  const imported: ImportRow[] = [];
  for (const { value } of options.memory === undefined
    ? []
    : await readRows(context, options.memory, ImportRow)) {
    imported.push(await redactFields(ImportRow, value));
  }
  const memoryFile = imported.length > 0 ? digest(imported, 12) : undefined;

  const mode = await modeOf(context, context.resolve(path), options, memoryFile);
  using held = new DisposableStack();
  if (replay === undefined) held.use(await mode.folder.claim(mode.setup, fresh));
  const run = { context, sources, imported, ...mode };
  const summary = summarise(run, await runRows(run, rows));

  if (options.format === 'json') terminal.json(summary);
  else terminal.result(render(summary));
  reportReplay(terminal, summary.replay, options);
  if (summary.rows.scored === 0)
    terminal.error(`No row could be scored. ${summary.failures[0]?.message ?? ''}`);
  return exitStatusOf(summary.rows, summary.replay, options);
}
