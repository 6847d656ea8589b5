import { oneLine } from '../../../terminal.js';
import { ARMS } from './results.js';
import { ARM_NAMES, type Figures, type Summary } from './summary.js';

const IDS_SHOWN = 3;

const rate = (value: number | null): string => value?.toFixed(3) ?? '-';
const dollars = (value: number | null): string => (value === null ? 'unknown' : `$${value.toFixed(4)}`);
const seconds = (value: number | null): string => (value === null ? '-' : `${value.toFixed(1)} s`);

const MEASURES: readonly [string, (figures: Figures) => string | number][] = [
  ['Precision', ({ precision }) => rate(precision)],
  ['Recall', ({ recall }) => rate(recall)],
  ['F1', ({ f1 }) => rate(f1)],
  ['Findings', ({ findings }) => findings],
  ['Known issues found', ({ matched, known }) => `${matched} of ${known}`],
  ['Known to be wrong', ({ knownWrong }) => knownWrong],
  ['Cost', ({ costUsd }) => dollars(costUsd)],
  ['Time per review', ({ secondsPerReview }) => seconds(secondsPerReview)],
  ['Learning before it', ({ learningSecondsPerReview }) => seconds(learningSecondsPerReview)],
];

export function render(summary: Summary): string {
  const { setup, rows, judge, replay, paidUsd, folder } = summary;
  const heading = `${setup.model} at ${setup.depth} depth. Rows scored: ${rows.scored} of ${rows.selected}.`;
  const figures = [
    `Memory had something to recall for ${rows.recalled} of them.`,
    `The judge, ${setup.judgeModel}, cost ${dollars(judge.costUsd)} besides.`,
  ];
  const ending = replay
    ? [
        'This is a replay: nothing was paid, costs are as recorded, and times leave out the model.',
        ...replay.regressions,
      ]
    : [`Paid this time: ${dollars(paidUsd)}. The run is kept in ${folder}.`];
  return [[heading], ...(rows.scored > 0 ? [table(summary), figures] : []), failuresOf(summary), ending]
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.map(oneLine).join('\n'))
    .join('\n\n');
}

function table(summary: Summary): string[] {
  return [
    ['', ...ARMS.map((arm) => ARM_NAMES[arm])],
    ...MEASURES.map(([name, show]) => [name, ...ARMS.map((arm) => String(show(summary[arm])))]),
  ].map(([name = '', ...cells]) => name.padEnd(18) + cells.map((cell) => cell.padStart(16)).join(''));
}

function failuresOf({ failures }: Summary): string[] {
  if (failures.length === 0) return [];
  const alike = Map.groupBy(failures, ({ cause, message }) => `${cause}: ${message}`);
  return [
    `Failures of infrastructure, which count as no miss: ${failures.length}`,
    ...[...alike].map(([why, rows]) => {
      const ids = rows.slice(0, IDS_SHOWN).map(({ id }) => id);
      const more = rows.length > IDS_SHOWN ? ` and ${rows.length - IDS_SHOWN} more` : '';
      return `- ${ids.join(', ')}${more}: ${why}`;
    }),
  ];
}
