import type { Bus } from '@precedent/bus';
import {
  DescribeChange,
  NO_USAGE,
  PATIENTLY,
  PinRepository,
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
import { importRows, learnRepository, SCOPE } from '../harness/past.js';
import { openChange } from './open.js';
import type { Run } from './run.js';
import type { LaterChange, Team } from './team.js';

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
    withHosts: team.hosted !== undefined,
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

async function learn(bus: Bus, { context: { terminal } }: Run, { threads, hosted }: Team): Promise<Usage> {
  // Lessons are tried on the code as it was at the date, and not on today's.
  const code = hosted && { ...hosted.repository, commit: hosted.commit };
  if (code)
    terminal.notices(await learnRepository(bus, await bus.request(PinRepository, { from: code }, PATIENTLY)));
  terminal.notices(await importRows(bus, threads));
  const place = { bus, scope: SCOPE, by: undefined, code };
  // The meter holds it to the run's budget.
  const {
    left,
    problem = '',
    usage,
  } = await runToItsEnd(place, terminal, { budget: Number.MAX_SAFE_INTEGER });
  if (left > 0) throw new RowFailure('memory', `Still to be distilled: ${left}. ${problem}`);
  return usage;
}

async function review(bus: Bus, { setup }: Run, later: LaterChange, useMemory: boolean): Promise<Reviewed> {
  const change = await openChange(bus, later);
  const diff = await diffOf(
    bus,
    change,
    later.remarks.map(({ path }) => path),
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
