import { addUsage, NO_USAGE, type Usage } from '@precedent/contracts';
import { ARM_NAMES, ARMS, byArm, type Arm } from '../harness/arms.js';
import type { Ending } from '../harness/report.js';
import type { Trial } from './results.js';
import type { Outcome, Run, Scores } from './runner.js';
import { drops, pooled, type Counts, type Rates } from './scoring.js';
import type { Setup } from '../harness/setup.js';

export interface Figures extends Rates, Counts, Usage {
  /** Means over the rows. */
  readonly secondsPerReview: number | null;
  readonly learningSecondsPerReview: number | null;
}

type RowFigures = Counts & Pick<Usage, 'costUsd'> & Pick<Trial, 'seconds' | 'precedents'>;

export interface Summary extends Record<Arm, Figures>, Ending {
  readonly setup: Setup;
  /** `recalled` counts the scored rows on whose review memory bore. */
  readonly rows: Record<'selected' | 'scored' | 'failed' | 'recalled', number>;
  readonly judge: Usage;
  readonly results: readonly ({ id: string } & Record<Arm, RowFigures>)[];
}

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
