import { PrecedentError, type InputOf, type ReviewRequested } from '@precedent/contracts';

export type ReviewRequest = InputOf<typeof ReviewRequested>;

export function superseded(): PrecedentError {
  return new PrecedentError('invalid-input', 'A newer push superseded this review.');
}
