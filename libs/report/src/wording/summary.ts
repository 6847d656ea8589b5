import { FileCoverage, type Reuse, type Review, Severity, type Usage } from '@precedent/contracts';
import type { Rankable } from './findings.js';

export const NO_MODEL = 'No model read the code';

export function counted(count: number, noun: string): string {
  return `${digits(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** The faults by severity, and the conventions. Only a complete review by a model may say a plain "No findings". */
export function tallyOf(review: Omit<Review, 'findings'> & { findings: readonly Rankable[] }): string {
  const { status, model, findings } = review;
  const faults = findings.filter(({ convention }) => !convention);
  const buckets = Severity.options.map(
    (severity) => `${faults.filter((fault) => fault.severity === severity).length} ${severity}`,
  );
  const total = [
    ...(faults.length > 0 ? [`${counted(faults.length, 'finding')} (${buckets.join(', ')})`] : []),
    ...(faults.length < findings.length ? [counted(findings.length - faults.length, 'convention')] : []),
  ].join(' and ');
  const found = findings.length > 0;
  if (status === 'failed') return found ? `Review failed, after ${total}` : 'Review failed';
  if (status === 'partial')
    return `Partial review: ${found ? `${total} so far` : 'the change was not fully checked'}`;
  if (found) return total;
  if (model === null) return '0 findings';
  if (review.withheld.some(({ url }) => url !== undefined)) return 'No new findings';
  return isInDoubt(review) ? '0 findings shown' : 'No findings';
}

/** A file that a model reviewed has a reason only when there is a doubt about it. */
export function isInDoubt({ files }: Pick<Review, 'files'>): boolean {
  return files.some(({ status, reason }) => status === 'reviewed' && reason);
}

/** Said at the top, so that nobody reads the findings as the whole story. */
export function warningOf({ status }: Review): string | undefined {
  if (status === 'complete') return undefined;
  return status === 'partial'
    ? 'This review is partial. What it left out may hold more problems.'
    : 'This review failed. It does not show that the change is sound.';
}

/** Who read the code, and how closely. */
export function readerOf({ model, depth }: Review): string {
  return model === null ? NO_MODEL : `${model}, ${depth}`;
}

export function coverageOf({ files, model }: Review): string {
  const groups = FileCoverage.shape.status.options
    .map((status) => ({
      count: files.filter((file) => file.status === status).length,
      word: status === 'reviewed' && model === null ? 'checked without a model' : status,
    }))
    .filter(({ count }) => count > 0);
  const total = counted(files.length, 'file');
  if (groups.length <= 1) return [total, ...groups.map(({ word }) => word)].join(' ');
  return `${total}: ${groups.map(({ count, word }) => `${digits(count)} ${word}`).join(', ')}`;
}

/** What the review took, leaving out what it did not use. */
export function usageOf({ usage, timingsMs }: Review): string[] {
  // Stages run side by side, so their sum is not the time taken.
  const time = timingsMs.total === undefined ? [] : [duration(timingsMs.total)];
  return [...spendOf(usage), ...reuseOf(usage.reuse), ...time];
}

export function reuseOf({ units, reused, near }: Reuse): string[] {
  return [
    ...(reused > 0 ? [`${digits(reused)} of ${counted(units, 'unit')} reused`] : []),
    ...(near > 0 ? [`${counted(near, 'unit')} read only where edited`] : []),
  ];
}

export function spendOf(usage: Usage): string[] {
  if (usage.modelCalls === 0) return [];
  const cached = usage.cacheReadTokens > 0 ? ` (${digits(usage.cacheReadTokens)} cached)` : '';
  return [
    counted(usage.modelCalls, 'model call'),
    `${counted(usage.inputTokens, 'token')} in${cached}, ${digits(usage.outputTokens)} out`,
    cost(usage.costUsd),
  ];
}

function cost(usd: number | null): string {
  if (usd === null) return 'cost unknown';
  return usd > 0 && usd < 0.01 ? 'under $0.01' : `$${usd.toFixed(2)}`;
}

function duration(milliseconds: number): string {
  if (milliseconds < 1000) return `${Math.round(milliseconds)} ms`;
  const seconds = Math.round(milliseconds / 1000);
  return seconds < 60
    ? `${(milliseconds / 1000).toFixed(1)} s`
    : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

export function digits(count: number): string {
  return count.toLocaleString('en-US');
}
