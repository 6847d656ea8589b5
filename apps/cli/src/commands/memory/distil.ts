import { randomUUID } from 'node:crypto';
import { EventAbandoned } from '@precedent/bus';
import {
  DistillationProgressed,
  DistillationRequested,
  GetModel,
  hasCode,
  PrecedentError,
  type InputOf,
} from '@precedent/contracts';
import { spendOf } from '@precedent/report';
import type { Context, Place } from '../../context.js';
import { EXIT, type ExitStatus } from '../../exit-status.js';
import { ignoreListOf } from '../../ignore-list.js';
import type { Terminal } from '../../terminal.js';
import type { MemoryOptions } from './display.js';

export interface ModelOptions {
  /** False after `--no-model`. */
  readonly model?: boolean;
  readonly budget?: number;
  /** The one memory to distil. */
  readonly only?: string;
}

type Progress = InputOf<typeof DistillationProgressed>;

export async function distil(context: Context, options: MemoryOptions & ModelOptions): Promise<ExitStatus> {
  const { terminal } = context;
  if (!context.isRemote && !context.settings.model) {
    throw new PrecedentError('invalid-input', 'Distilling needs a model. Set ANTHROPIC_API_KEY to add one.');
  }
  const done = await context.inScope('memory distil', options, (place) =>
    runToItsEnd(place, terminal, options),
  );
  const { finished, runId, ...result } = done;
  terminal.show(options.format, result, summaryOf(done));
  if (done.problem) terminal.error(resumption(done));
  if (done.left === 0) return EXIT.complete;
  return done.read > 0 ? EXIT.partial : EXIT.failed;
}

/** Follows a command that stored something. What it stored is safe already, so trouble here is only a note. */
export async function distilIfPossible(context: Context, place: Place, options: ModelOptions): Promise<void> {
  if (options.model === false) return;
  if (!(context.isRemote ? (await place.bus.request(GetModel, {})).model : context.settings.model)) return;
  const done = await runToItsEnd(place, context.terminal, options).catch((error: unknown) => {
    // On a server, a role that may add a memory may not be one that may distil.
    if (!context.isRemote || !hasCode(error, 'invalid-input')) throw error;
    context.terminal.notices([`It is stored, but not distilled. ${error.message}`]);
    return undefined;
  });
  if (!done) return;
  if (done.usage.modelCalls + done.checks.active + done.checks.refused > 0)
    context.terminal.notices([summaryOf(done)]);
  if (done.problem) context.terminal.notices([resumption(done)]);
}

export async function runToItsEnd(
  place: Place,
  terminal: Terminal,
  { budget: costUsd, only }: ModelOptions,
): Promise<Progress> {
  const { bus, scope, code } = place;
  const ignore = await ignoreListOf(place);
  const runId = randomUUID();
  const { promise, resolve, reject } = Promise.withResolvers<Progress>();
  await bus.listen(DistillationProgressed, (progress) => {
    if (progress.runId !== runId) return;
    if (progress.finished) resolve(progress);
    else terminal.progress(`Distilled ${progress.read} of ${progress.read + progress.left}`);
  });
  await bus.listen(EventAbandoned, ({ message, payload }) => {
    if (payload.includes(runId)) reject(new PrecedentError('internal', `Distilling broke off: ${message}`));
  });
  await bus.publish(DistillationRequested, { scope, runId, costUsd, only, code, ignore }, runId);
  return promise;
}

function summaryOf({ read, left, learned, merged, superseded, checks, usage }: Progress): string {
  const { active, refused, waiting } = checks;
  const tried =
    active + refused + waiting > 0
      ? ` Checks: ${active} active, ${refused} refused, ${waiting} waiting; see "precedent memory check list".`
      : '';
  if (read + left === 0) return `Everything is distilled already.${tried}`;
  const spent = usage.modelCalls > 0 ? ` (${spendOf(usage).join(', ')})` : '';
  return `Lessons: ${learned} learned, ${merged} merged, ${superseded} superseded${spent}.${tried}`;
}

function resumption({ left, problem = '' }: Progress): string {
  return `Still to be distilled: ${left}. ${problem} "precedent memory distil" resumes.`;
}
