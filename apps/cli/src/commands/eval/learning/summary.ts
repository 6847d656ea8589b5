import { addUsage, NO_USAGE, type Usage } from '@precedent/contracts';
import type { Ending } from '../harness/report.js';
import type { Setup } from '../harness/setup.js';
import { armFigures, mergedFigures, type ArmFigures, type MergedFigures } from './figures.js';
import type { TeamResult } from './results.js';
import type { Run } from './run.js';

export interface Figures {
  readonly changes: Record<'scored' | 'failed', number>;
  readonly withMemory: ArmFigures;
  readonly withoutMemory: ArmFigures | null;
  readonly merged: MergedFigures;
  readonly learning: Usage;
  /** Only what was asked this time. */
  readonly judge: Usage;
}

export interface Summary extends Figures, Ending {
  readonly setup: Setup;
  readonly teams: readonly (Figures & Pick<TeamResult, 'name' | 'threads' | 'until' | 'results'>)[];
}

export function summarise(run: Run, teams: readonly TeamResult[]): Summary {
  const { setup, folder, meter, judge } = run;
  const regressions = teams.flatMap((team) => team.regressions.map((text) => `${team.name}: ${text}`));
  return {
    setup,
    folder: folder.dir,
    ...figuresOf(run, teams),
    paidUsd: meter.paidUsd,
    failures: teams.flatMap(({ name, failures }) =>
      failures.map((each) => ({ ...each, id: `${name} ${each.id}` })),
    ),
    replay: judge ? null : { reworded: meter.reworded, regressions },
    teams: teams.map((team) => ({
      name: team.name,
      threads: team.threads,
      until: team.until,
      ...figuresOf(run, [team]),
      results: team.results,
    })),
  };
}

function figuresOf({ arms }: Run, teams: readonly TeamResult[]): Figures {
  const results = teams.flatMap((team) => team.results);
  return {
    changes: { scored: results.length, failed: teams.flatMap(({ failures }) => failures).length },
    withMemory: armFigures(results, 'withMemory'),
    withoutMemory: arms.includes('withoutMemory') ? armFigures(results, 'withoutMemory') : null,
    merged: mergedFigures(results),
    learning: teams.map(({ learning }) => learning).reduce(addUsage, NO_USAGE),
    judge: teams.map(({ judge }) => judge).reduce(addUsage, NO_USAGE),
  };
}
