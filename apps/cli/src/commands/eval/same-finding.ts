import type { Bus } from '@precedent/bus';
import { CompareFindings, inBatches, type SentTo } from '@precedent/contracts';
import { z } from 'zod';
import type { Context } from '../../context.js';
import { readRows } from '../../input/json-lines.js';
import { oneLine } from '../../terminal.js';
import { ratesOf, transfersOf, type Rates, type Scored } from './same-finding-metrics.js';

const BATCH = 100;
const COMMENT_CHARACTERS = 20_000;

const comment = z.string('must be text');
const Row = z.object(
  {
    a: comment,
    b: comment,
    same: z.boolean('must be true or false'),
    /** Such as `owner/name#12`. It names the project, and anything else names none. */
    pr: z.string().catch(''),
  },
  'must be a JSON object',
);
type Row = z.infer<typeof Row>;

type Pair = SentTo<typeof CompareFindings>['pairs'][number];

/** Puts labelled pairs of comments to the decision that code makes alone, which gives findings their ids and withholds repeats. */
export async function evalSameFinding(
  context: Context,
  path: string,
  options: { format: 'text' | 'json' },
): Promise<void> {
  const rows = (await readRows(context, path, Row)).map(({ value }) => value);
  const scored = await context.withServices('eval same-finding', (bus) => score(context, bus, rows));
  const names = projectsOf(rows);
  const byProject = Map.groupBy(scored, (_, at) => names[at] ?? '');
  byProject.delete('');

  const overall = ratesOf(scored);
  const projects = [...byProject].map(([project, pairs]) => ({ project, ...ratesOf(pairs) }));
  const transfers = transfersOf(byProject);
  if (options.format === 'json') {
    context.terminal.json({ ...overall, projects, transfers });
    return;
  }
  const lines = [
    lineOf('All pairs', overall),
    ...projects.map((rates) => lineOf(oneLine(rates.project), rates)),
    ...transfers.map(({ fittedOn, triedOn, threshold, ...rates }) =>
      lineOf(oneLine(`Fitted on ${fittedOn} (${threshold.toFixed(3)}), tried on ${triedOn}`), rates),
    ),
  ];
  context.terminal.result(lines.join('\n'));
}

async function score({ terminal }: Context, bus: Bus, rows: readonly Row[]): Promise<Scored[]> {
  const wordingOf = (text: string): Pair[0] => ({
    title: text.slice(0, COMMENT_CHARACTERS),
    impact: '',
    fix: '',
  });
  const all = rows.map(({ a, b }): Pair => [wordingOf(a), wordingOf(b)]);
  const scored: Scored[] = [];
  for (const pairs of inBatches(all, BATCH)) {
    terminal.progress(`Compared ${scored.length} of ${rows.length} pairs`);
    const { results, notices } = await bus.request(CompareFindings, { pairs });
    terminal.notices(notices);
    for (const { same: found, similarity } of results) {
      scored.push({ same: rows[scored.length]?.same === true, found, similarity });
    }
  }
  return scored;
}

/** By repository name. A fork such as `sentry-copy` counts with `sentry`, or a threshold would be tried on its own code. */
function projectsOf(rows: readonly Row[]): string[] {
  const names = rows.map(({ pr }) => /([^/#]+)#\d+$/.exec(pr)?.[1] ?? '');
  const shortestFirst = [...new Set(names)].sort((a, b) => a.length - b.length);
  return names.map((name) => shortestFirst.find((other) => name.startsWith(`${other}-`)) ?? name);
}

function lineOf(label: string, { samePairs, differentPairs, recall, falsePositiveRate }: Rates): string {
  const percent = (share: number | null): string => (share === null ? '-' : `${(100 * share).toFixed(1)}%`);
  return (
    `${label}: recall ${percent(recall)} of ${samePairs}, ` +
    `false positives ${percent(falsePositiveRate)} of ${differentPairs}`
  );
}
