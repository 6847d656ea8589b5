import { addUsage, ListReviews, NO_USAGE, PrecedentError, type ReviewSummary } from '@precedent/contracts';
import { rankOf, spendOf } from '@precedent/report';
import { z } from 'zod';
import type { Context } from '../context.js';
import { oneLine, type Terminal } from '../terminal.js';
import type { MemoryOptions } from './memory/display.js';

export function log(context: Context, day: string, options: MemoryOptions): Promise<void> {
  const { terminal } = context;
  const [from, to] = boundsOf(day, new Date());
  return context.inScope('log', options, async ({ bus, scope }) => {
    const all = await bus.request(ListReviews, { scope, from: from.toISOString(), to: to.toISOString() });
    const reviews = all.filter(({ comparisonId }) => comparisonId === undefined);
    if (options.format === 'json') terminal.json(all);
    else
      terminal.result(
        [oneLine(headingOf(scope, from, all)), ...reviews.map((one) => entryOf(terminal, one))].join('\n\n'),
      );
  });
}

/** A day runs from midnight to midnight where the reader is, which is not always 24 hours. */
function boundsOf(day: string, now: Date): [Date, Date] {
  const daysAgo = ['today', 'yesterday'].indexOf(day.toLowerCase());
  if (daysAgo < 0 && !z.iso.date().safeParse(day).success) {
    throw new PrecedentError(
      'invalid-input',
      `${JSON.stringify(day)} is no day. Give today, yesterday or a date such as 2026-01-31.`,
    );
  }
  const within = daysAgo < 0 ? new Date(`${day}T12:00`) : now;
  const midnight = (offset: number): Date =>
    new Date(within.getFullYear(), within.getMonth(), within.getDate() - Math.max(daysAgo, 0) + offset);
  return [midnight(0), midnight(1)];
}

/** A comparison counts only as spend, as it does in Insights. */
function headingOf(scope: string, day: Date, all: readonly ReviewSummary[]): string {
  const where = `${scope}, ${day.toLocaleDateString('en-CA')}`;
  if (all.length === 0) return `${where}: no reviews.`;
  const reviews = all.filter(({ comparisonId }) => comparisonId === undefined);
  const compared = new Set(all.flatMap(({ comparisonId }) => comparisonId ?? [])).size;
  const sum = (count: (review: ReviewSummary) => number): number =>
    reviews.reduce((total, one) => total + count(one), 0);
  const usage = all.map((review) => review.usage).reduce(addUsage, NO_USAGE);
  return [
    `${where}: reviews ${reviews.length}`,
    `findings ${sum(({ findings }) => findings.length)}`,
    `citing memory ${sum(({ citing }) => citing)}`,
    `withheld ${sum(({ withheld }) => withheld)}`,
    ...(compared > 0 ? [`comparisons ${compared}`] : []),
    ...spendOf(usage),
  ].join(' · ');
}

function entryOf(
  terminal: Terminal,
  { createdAt, title, status, verdict, findings, id }: ReviewSummary,
): string {
  const time = new Date(createdAt).toTimeString().slice(0, 5);
  return [
    `${time}  ${terminal.style('bold', oneLine(title || 'Untitled'))}  ${terminal.style('dim', `${status} ${id}`)}`,
    `       ${oneLine(verdict)}`,
    ...findings.map(
      (one) =>
        `       ${rankOf(one).padEnd(10)}  ${oneLine(`${one.path}:${one.line}  ${one.title}`)}  ${terminal.style('dim', one.id)}`,
    ),
  ].join('\n');
}
