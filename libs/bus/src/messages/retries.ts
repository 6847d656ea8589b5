import { types } from 'node:util';
import type { ErrorCode } from '@precedent/contracts';

/** The wait before each further attempt at an event: long enough, in all, to outlast a deployment. */
export const RETRY_DELAYS_MS: readonly number[] = [1000, 5000, 30_000, 120_000, 600_000];

export const MAX_POSTPONEMENT_MS = 24 * 3_600_000;

/** The same event would meet these errors again. */
const PERMANENT: readonly ErrorCode[] = ['invalid-input', 'not-found', 'too-large'];

/** Undefined when there is to be no further attempt. */
export function retryDelay(
  code: ErrorCode,
  attempt: number,
  delaysMs: readonly number[],
): number | undefined {
  return PERMANENT.includes(code) ? undefined : delaysMs[attempt - 1];
}

/** The time before which an error, or its cause, says that trying again is pointless. */
export function untilOf(error: unknown): Date | undefined {
  return [error, fieldOf(error, 'cause')]
    .map((candidate) => fieldOf(candidate, 'until'))
    .filter((until) => types.isDate(until))
    .find((until) => Number.isFinite(until.getTime()));
}

function fieldOf(error: unknown, name: string): unknown {
  return typeof error === 'object' && error !== null ? Reflect.get(error, name) : undefined;
}
