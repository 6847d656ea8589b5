import type { Bus } from '@precedent/bus';
import { sendPatch } from '@precedent/change';
import {
  DescribeChange,
  ImportMemories,
  inBatches,
  NO_USAGE,
  PATIENTLY,
  ReadChangedFiles,
  type ChangedFile,
  type ChangeRef,
  type Review,
  type Usage,
} from '@precedent/contracts';
import pLimit from 'p-limit';
import { runToItsEnd } from '../../memory/distil.js';
import { ARM_NAMES, type Arm } from '../harness/arms.js';
import { completeReview } from '../harness/complete-review.js';
import { blaming, failureOf, RowFailure, type Failure } from '../harness/failure.js';
import { SCOPE } from '../harness/past.js';
import type { Run } from './run.js';
import type { LaterChange, Team } from './team.js';

const THREADS_PER_BATCH = 50;
const DIFF_CHARACTERS = 60_000;
const MARKS = { context: ' ', added: '+', removed: '-' };

export interface Reviewed {
  readonly review: Review;
  /** The change as the judge reads it. */
  readonly diff: string;
}

export interface ArmResult {
  /** By the id of the change. */
  readonly reviews: ReadonlyMap<string, Reviewed | Failure>;
  readonly learning: Usage;
}

/** Reviews a team's later changes on one set of services. Only the arm with memory learns, or reads merged changes. */
export async function runArm(run: Run, team: Team, arm: Arm): Promise<ArmResult> {
  const { context, setup, concurrency } = run;
  const useMemory = arm === 'withMemory';
  const changes = team.changes.filter(({ remarks }) => useMemory || remarks.length > 0);
  const job = {
    model: run.reviewer,
    tape: run.folder.tapeOf(team.name, arm),
    embeddingModel: setup.embeddingModel,
    concurrency,
  };
  const { result } = await run.meter.run(job, async (bus) => {
    const learning = useMemory ? await learn(bus, run, team).catch(blaming('memory')) : NO_USAGE;
    const reviews = new Map<string, Reviewed | Failure>();
    await pLimit(concurrency).map(changes, async (change) => {
      reviews.set(change.id, await review(bus, run, change, useMemory).catch(failureOf));
      context.terminal.progress(
        `${team.name}. ${ARM_NAMES[arm]}: ${reviews.size} of ${changes.length} reviewed`,
      );
    });
    return { reviews, learning };
  });
  return result;
}

async function learn(bus: Bus, { context: { terminal } }: Run, { threads }: Team): Promise<Usage> {
  for (const rows of inBatches(threads, THREADS_PER_BATCH)) {
    terminal.notices((await bus.request(ImportMemories, { scope: SCOPE, rows }, PATIENTLY)).notices);
  }
  // It is given no code, which would be that of today. The meter holds it to the run's budget.
  const place = { bus, scope: SCOPE, by: undefined, code: undefined };
  const {
    left,
    problem = '',
    usage,
  } = await runToItsEnd(place, terminal, { budget: Number.MAX_SAFE_INTEGER });
  if (left > 0) throw new RowFailure('memory', `Still to be distilled: ${left}. ${problem}`);
  return usage;
}

async function review(
  bus: Bus,
  { setup }: Run,
  { source, remarks }: LaterChange,
  useMemory: boolean,
): Promise<Reviewed> {
  const change =
    'patch' in source ? await sendPatch(bus, Buffer.from(source.patch)).catch(blaming('no-diff')) : source;
  const diff = await diffOf(
    bus,
    change,
    remarks.map(({ path }) => path),
  );
  return { diff, review: await completeReview(bus, change, setup.depth, useMemory) };
}

/** The files that people remarked on come first, so that a long diff loses others. */
async function diffOf(bus: Bus, change: ChangeRef, remarked: readonly string[]): Promise<string> {
  const paths = (await bus.request(DescribeChange, { change }, PATIENTLY)).files.map(({ path }) => path);
  if (paths.length === 0) throw new RowFailure('empty-change', 'It changes no file.');
  paths.sort((a, b) => Number(remarked.includes(b)) - Number(remarked.includes(a)));
  let diff = '';
  for (const path of paths) {
    if (diff.length > DIFF_CHARACTERS) break;
    const { files } = await bus.request(ReadChangedFiles, { change, paths: [path], blame: false }, PATIENTLY);
    diff += files.map(showFile).join('');
  }
  return diff.length > DIFF_CHARACTERS
    ? `${diff.slice(0, DIFF_CHARACTERS).toWellFormed()}\n[The rest is left out.]`
    : diff;
}

function showFile({ path, hunks }: ChangedFile): string {
  const shown = hunks.map(({ lines }) =>
    lines
      .map(
        (line) =>
          `${MARKS[line.kind]}${line.kind === 'removed' ? line.oldLine : line.newLine}| ${line.text}\n`,
      )
      .join(''),
  );
  return `${path}\n${shown.join('⋮\n')}`;
}
