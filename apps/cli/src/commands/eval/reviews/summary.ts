import { addUsage, NO_USAGE, type Usage } from '@precedent/contracts';
import { EXIT, type ExitStatus } from '../../../exit-status.js';
import type { Cause } from './failure.js';
import { ARMS, byArm, type Arm, type Trial } from './results.js';
import type { Outcome, Run, Scores } from './runner.js';
import { drops, pooled, type Counts, type Rates } from './scoring.js';
import type { Setup } from './setup.js';

export interface Figures extends Rates, Counts, Usage {
  /** Means over the rows. */
  readonly secondsPerReview: number | null;
  readonly learningSecondsPerReview: number | null;
}

type RowFigures = Counts & Pick<Usage, 'costUsd'> & Pick<Trial, 'seconds' | 'precedents'>;

export interface Summary extends Record<Arm, Figures> {
  readonly setup: Setup;
  readonly folder: string;
  /** `recalled` counts the scored rows for which memory had anything. */
  readonly rows: Record<'selected' | 'scored' | 'failed' | 'recalled', number>;
  readonly judge: Usage;
  /** By this command, for rows that failed too. */
  readonly paidUsd: number | null;
  readonly failures: readonly { id: string; cause: Cause; message: string }[];
  readonly replay: { readonly reworded: number; readonly regressions: readonly string[] } | null;
  readonly results: readonly ({ id: string } & Record<Arm, RowFigures>)[];
}

export const ARM_NAMES: Record<Arm, string> = { withMemory: 'With memory', withoutMemory: 'Without memory' };

export function summarise({ setup, folder, meter, judge }: Run, outcomes: readonly Outcome[]): Summary {
  const scored = outcomes.flatMap(({ scores }) => scores ?? []);
  const failures = outcomes.flatMap(({ id, failure }) => (failure ? { id, ...failure } : []));
  return {
    setup,
    folder: folder.dir,
    rows: {
      selected: outcomes.length,
      scored: scored.length,
      failed: failures.length,
      recalled: scored.filter(({ withMemory }) => withMemory.trial.precedents > 0).length,
    },
    ...byArm((arm) => figuresOf(scored, arm)),
    judge: outcomes
      .flatMap(({ judgements }) => judgements.map(({ usage }) => usage))
      .reduce(addUsage, NO_USAGE),
    paidUsd: meter.paidUsd,
    failures,
    replay: judge ? null : { reworded: meter.reworded, regressions: regressionsIn(outcomes) },
    results: outcomes.flatMap(({ id, scores }) =>
      scores ? { id, ...byArm((arm) => rowFigures(scores[arm])) } : [],
    ),
  };
}

export function exitStatusOf({ rows, replay }: Summary, check: boolean): ExitStatus {
  if (rows.scored === 0 || (check && replay?.regressions.length)) return EXIT.failed;
  return rows.failed > 0 ? EXIT.partial : EXIT.complete;
}

function rowFigures({ counts, trial: { usage, seconds, precedents } }: Scores[Arm]): RowFigures {
  return { ...counts, precedents, costUsd: usage.costUsd, seconds };
}

function figuresOf(rows: readonly Scores[], arm: Arm): Figures {
  const timed = rows.filter((row) => ARMS.every((each) => row[each].trial.seconds !== null));
  return {
    ...pooled(rows.map((row) => row[arm].counts)),
    ...rows.map((row) => row[arm].trial.usage).reduce(addUsage, NO_USAGE),
    secondsPerReview: mean(timed.map((row) => row[arm].trial.seconds ?? 0)),
    learningSecondsPerReview: mean(rows.map((row) => row[arm].trial.learningSeconds)),
  };
}

function mean(values: readonly number[]): number | null {
  return values.length === 0 ? null : Number((values.reduce((a, b) => a + b) / values.length).toFixed(3));
}

/** Compares like with like: the rows that have a score both now and in the recording. */
function regressionsIn(outcomes: readonly Outcome[]): string[] {
  const both = outcomes.flatMap(({ scores, recorded }) => (scores && recorded ? { scores, recorded } : []));
  const lost = outcomes.filter(({ scores, recorded }) => recorded && !scores).length;
  const fallen = ARMS.flatMap((arm) => {
    const rates = (when: 'recorded' | 'scores'): Rates => pooled(both.map((row) => row[when][arm].counts));
    return drops(rates('recorded'), rates('scores')).map((drop) => `${ARM_NAMES[arm]}, ${drop}.`);
  });
  return lost > 0
    ? [...fallen, `Rows that the recording scored and this replay could not: ${lost}.`]
    : fallen;
}
