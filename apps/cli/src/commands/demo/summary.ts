import { addUsage, NO_USAGE, type Finding, type Review } from '@precedent/contracts';
import { rankOf } from '@precedent/report';
import { oneLine, type Terminal } from '../../terminal.js';
import type { Rehearsed } from './rehearsal.js';

const SEVERITY_STYLES = { blocker: 'red', major: 'yellow', minor: 'dim' } as const;

/** What was found, in a screenful. */
export function summaryOf(terminal: Terminal, { reviews, comparison }: Rehearsed): string {
  return [
    'A sample team: its code, history and threads are made up. The reviews of it are real, and ran just now.',
    ...reviews.map(({ branch, review }) => linesOf(terminal, branch, review).join('\n')),
    comparisonLine(comparison),
    modelLine([...reviews.map(({ review }) => review), comparison.without, comparison.with]),
  ].join('\n\n');
}

function comparisonLine({ branch, without, with: remembering }: Rehearsed['comparison']): string {
  if (without.status === 'complete' && remembering.status === 'complete')
    return `Side by side, findings on ${branch}: ${without.findings.length} without memory, ${remembering.findings.length} with it.`;
  return `Side by side, ${branch} cannot be compared. Without memory: ${without.status}. With it: ${remembering.status}.`;
}

function linesOf(terminal: Terminal, branch: string, review: Review): string[] {
  const row = (label: string, text: string, style: Parameters<Terminal['style']>[0]): string =>
    `  ${terminal.style(style, label.padEnd(8))}  ${oneLine(text)}`;
  const placed = ({ path, line, title }: Pick<Finding, 'path' | 'line' | 'title'>): string =>
    `${path}:${line}  ${title}`;
  return [
    `${terminal.style('bold', branch)}  ${oneLine(review.verdict)}`,
    ...review.problems.map((problem) => row('problem', problem, 'red')),
    ...review.findings.map((finding) =>
      row(rankOf(finding), `${placed(finding)} (${finding.source})`, SEVERITY_STYLES[finding.severity]),
    ),
    ...review.withheld.map((withheld) => row('withheld', `${placed(withheld)} (rejected before)`, 'dim')),
    ...review.impact.nodes
      .filter(({ risk }) => risk === 'red')
      .map(({ path }) => row('fragile', path, 'red')),
  ];
}

function modelLine(reviews: readonly Review[]): string {
  const model = reviews.find((review) => review.model !== null)?.model;
  if (!model) {
    return 'No model read the code: these come from checks, git history, the secret scanner and the import graph.\nSet ANTHROPIC_API_KEY and run this again to have Claude review it too.';
  }
  const { modelCalls, costUsd } = reviews.map(({ usage }) => usage).reduce(addUsage, NO_USAGE);
  return `Model: ${oneLine(model)}. Calls: ${modelCalls}. Cost: ${costUsd === null ? 'not known' : `$${costUsd.toFixed(2)}`}.`;
}
