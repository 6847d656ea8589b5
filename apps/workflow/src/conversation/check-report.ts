import type { Check, CheckStatus } from '@precedent/contracts';

const BY_STATUS: Record<CheckStatus, string> = {
  active: 'A check enforces it.',
  waiting: 'Its check is yet to be tried.',
  refused: 'A check was tried and refused, so a model alone applies it.',
  disabled: 'Its check is turned off.',
};

/** What to tell somebody who has taught a rule about its check. `isDistilled` is whether a model has finished with the rule. */
export function checkReport(
  check: Pick<Check, 'status' | 'reason'> | undefined,
  isDistilled: boolean,
): string {
  if (check) return `${BY_STATUS[check.status]} ${check.reason}`;
  return isDistilled
    ? 'No pattern of syntax could enforce it, so it has no check, and a model alone applies it.'
    : 'No check has been tried yet.';
}
