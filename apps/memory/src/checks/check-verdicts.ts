import type { FindingFacts, Reach, Rejection } from '@precedent/contracts';
import { hasConfines } from '../screening/confines.js';
import { reachOf, saysStop } from '../screening/reach.js';

/**
 * A check's findings are all alike, so a rejection of their kind ends the check. That takes a person
 * who says so, or who names the place where it does not hold.
 */
export function reachOnCheck({ path }: FindingFacts, reason = ''): Reach {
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
