import { ARM_NAMES, ARMS } from '../harness/arms.js';
import { dollars, renderReport } from '../harness/report.js';
import type { ArmFigures } from './figures.js';
import type { Figures, Summary } from './summary.js';

const outOf = (part: number, whole: number): string =>
  whole === 0 ? '-' : `${part} of ${whole} (${Math.round((100 * part) / whole)}%)`;
const kind = ({ comments, hits, noise }: ArmFigures['faults']): string =>
  `${comments}: ${hits} hit, ${noise} noise`;

const MEASURES: readonly [string, (figures: ArmFigures) => string][] = [
  ['Learnable remarks made', ({ learnableMade, learnable }) => outOf(learnableMade, learnable)],
  ['All remarks made', ({ made, remarks }) => outOf(made, remarks)],
  ['Comments that are noise', ({ noise, comments }) => outOf(noise, comments)],
  ['Conventions', ({ conventions }) => kind(conventions)],
  ['Faults', ({ faults }) => kind(faults)],
  ['Cost of the reviews', ({ costUsd }) => dollars(costUsd)],
];

export function render(summary: Summary): string {
  const { setup, changes, teams, learning, judge } = summary;
  const heading = `${setup.model} at ${setup.depth} depth. Changes scored: ${changes.scored} of ${changes.scored + changes.failed}.`;
  return renderReport(
    [
      [heading],
      ...teams.map((team) => section(headingOf(team), team)),
      teams.length > 1 ? section('All teams', summary) : [],
      [
        `Learning cost ${dollars(learning.costUsd)}. The judge, ${setup.judgeModel}, cost ${dollars(judge.costUsd)} this time.`,
      ],
    ],
    summary,
  );
}

function headingOf({ name, threads, until }: Summary['teams'][number]): string {
  return `${name}. Threads learned${until === undefined ? '' : ` up to ${until}`}: ${threads}.`;
}

function section(name: string, figures: Figures): string[] {
  if (figures.changes.scored === 0) return [];
  const arms = ARMS.flatMap((arm) => (figures[arm] ? { name: ARM_NAMES[arm], figures: figures[arm] } : []));
  const table = [
    ['', ...arms.map((arm) => arm.name)],
    ...MEASURES.map(([measure, show]) => [measure, ...arms.map((arm) => show(arm.figures))]),
  ].map(([measure = '', ...cells]) => measure.padEnd(24) + cells.map((cell) => cell.padStart(26)).join(''));
  const { changes, conventions, conventionsPerChange, faults, costUsd } = figures.merged;
  const merged =
    `Merged changes: ${changes}. Conventions on them: ${conventions}, or ${conventionsPerChange?.toFixed(2)} a change. ` +
    `Faults: ${faults}. Cost: ${dollars(costUsd)}.`;
  return [name, ...(figures.withMemory.remarks > 0 ? table : []), ...(changes > 0 ? [merged] : [])];
}
