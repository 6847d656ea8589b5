import { hasCode } from '@precedent/contracts';

export const EXIT = { complete: 0, failed: 1, badInput: 2, partial: 3 } as const;
export type ExitStatus = (typeof EXIT)[keyof typeof EXIT];

export function exitStatusOf(error: unknown): ExitStatus {
  return hasCode(error, 'invalid-input', 'not-found', 'too-large') ? EXIT.badInput : EXIT.failed;
}
