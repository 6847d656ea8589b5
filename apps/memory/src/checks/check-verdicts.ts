import type { FindingFacts, Reach, Rejection } from '@precedent/contracts';
import { object } from '../life-cycle/transitions.js';
import { hasConfines } from '../screening/confines.js';
import { reachOf, saysStop } from '../screening/reach.js';
import type { Draft, Note } from '../store/draft.js';
import { clearObjections, objectToCheck } from './check-drafts.js';

/** A check may be too broad while its lesson holds, so its findings count against it alone. */
export function objectionTo(lessonId: string, { id, source }: FindingFacts, note: Note): Draft[] {
  return [(source === 'check' ? objectToCheck : object)(lessonId, id, note)].flat();
}

/** An accepted finding ends its check's run of rejections. */
export function acceptanceOf(lessonId: string, { source }: FindingFacts, note: Note): Draft[] {
  return source === 'check' ? [clearObjections(lessonId, note)] : [];
}

/**
 * A check's findings are all alike, so a rejection of their kind ends the check. That takes a person
 * who says so, or who names the place where it does not hold. Any other finding is left to the usual reading.
 */
export function impliedReach({ path, source }: FindingFacts, reason: string | undefined): Reach | undefined {
  if (source !== 'check' || reason === undefined) return undefined;
  return saysStop(reason) || (reachOf(reason) === 'kind' && hasConfines(reason, path)) ? 'kind' : 'once';
}

export function isOnCheck({ verdict }: Rejection, lessonId: string): boolean {
  return verdict?.finding.source === 'check' && verdict.finding.citedMemoryIds.includes(lessonId);
}

/** Whether it would withhold every finding of the check. Rejecting a security finding never does. */
export function silences(rejection: Rejection, lessonId: string): boolean {
  const { reach, reason = '', verdict } = rejection;
  if (reach !== 'kind' || !verdict || verdict.finding.category === 'security') return false;
  return isOnCheck(rejection, lessonId) && !hasConfines(reason, verdict.finding.path);
}
