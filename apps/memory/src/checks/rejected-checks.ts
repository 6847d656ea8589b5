import type { Check, Rejection } from '@precedent/contracts';
import { MAX_OBJECTIONS } from '../life-cycle/transitions.js';
import { isSecurityFinding } from '../store/present.js';

export interface Disabling {
  /** Undoing this one turns the check on again. */
  readonly rejection: Rejection;
  readonly reason: string;
}

/** Whether it counts against a check. Rejecting a security finding says nothing of other code, and so never does. */
export function countsAgainstCheck({ verdict }: Rejection): boolean {
  return verdict?.finding.source === 'check' && !isSecurityFinding(verdict.finding);
}

export function isOnCheck(rejection: Rejection, lessonId: string): boolean {
  return (
    countsAgainstCheck(rejection) && rejection.verdict?.finding.citedMemoryIds.includes(lessonId) === true
  );
}

/** What turns a check off, among the rejections in force: one that a person gave for its whole kind, or a run of them. */
export function disablingRejection(
  { objections, judged = objections }: Pick<Check, 'objections' | 'judged'>,
  rejections: readonly Rejection[],
): Disabling | undefined {
  const against = rejections.filter(countsAgainstCheck);
  const rejectionsOf = (findingIds: readonly string[]): Rejection[] =>
    findingIds.flatMap((id) => against.filter(({ verdict }) => verdict?.finding.id === id));

  const ofKind = rejectionsOf(judged).find(({ reach }) => reach === 'kind');
  if (ofKind) return { rejection: ofKind, reason: `${ofKind.id} rejects all findings of its kind.` };
  const last = rejectionsOf(objections)[MAX_OBJECTIONS - 1];
  return last && { rejection: last, reason: `${MAX_OBJECTIONS} of its findings in a row were rejected.` };
}

/** The check as those rejections leave it. One that a person turned off, or that never ran, stays as it is. */
export function underRejections(check: Check, rejections: readonly Rejection[]): Check {
  if (check.status !== 'active' && !check.byRejections) return check;
  const stop = disablingRejection(check, rejections);
  if (stop) return { ...check, status: 'disabled', reason: stop.reason, byRejections: true };
  if (!check.byRejections) return check;
  const reason = 'The rejections that turned it off no longer do.';
  return { ...check, status: 'active', reason, byRejections: undefined };
}
