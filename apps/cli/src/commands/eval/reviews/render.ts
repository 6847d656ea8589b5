import { ARM_NAMES, ARMS } from '../harness/arms.js';
import { dollars, renderReport } from '../harness/report.js';
import type { Figures, Summary } from './summary.js';

const rate = (value: number | null): string => value?.toFixed(3) ?? '-';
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
  const { setup, rows, judge } = summary;
  const heading = `${setup.model} at ${setup.depth} depth. Rows scored: ${rows.scored} of ${rows.selected}.`;
  const figures = [
    `Memory bore on the reviews of ${rows.recalled} of them.`,
    `The judge, ${setup.judgeModel}, cost ${dollars(judge.costUsd)} besides.`,
  ];
  return renderReport([[heading], ...(rows.scored > 0 ? [table(summary), figures] : [])], summary);
}

function table(summary: Summary): string[] {
  return [
    ['', ...ARMS.map((arm) => ARM_NAMES[arm])],
    ...MEASURES.map(([name, show]) => [name, ...ARMS.map((arm) => String(show(summary[arm])))]),
  ].map(([name = '', ...cells]) => name.padEnd(18) + cells.map((cell) => cell.padStart(16)).join(''));
}
