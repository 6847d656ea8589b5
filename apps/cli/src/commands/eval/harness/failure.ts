import { messageOf } from '@precedent/contracts';

export type Cause =
  | 'no-clone'
  | 'missing-commit'
  | 'no-diff'
  | 'empty-change'
  | 'host'
  | 'memory'
  | 'model-outage'
  | 'incomplete-review'
  | 'judge'
  | 'not-recorded'
  | 'budget'
  | 'not-run'
  | 'internal';

/** Why a row has no score. It says nothing of how well the product reviews. */
export class RowFailure extends Error {
  override readonly name = 'RowFailure';

  constructor(
    readonly kind: Cause,
    message: string,
  ) {
    super(message);
  }
}

/** For `catch`: gives an error the cause of the step that it came from, unless it has one. */
export function blaming(cause: Cause): (error: unknown) => never {
  return (error) => {
    throw error instanceof RowFailure ? error : new RowFailure(cause, messageOf(error));
  };
}

export interface Failure {
  readonly cause: Cause;
  readonly message: string;
}

export function failureOf(error: unknown): Failure {
  return { cause: error instanceof RowFailure ? error.kind : 'internal', message: messageOf(error) };
}
