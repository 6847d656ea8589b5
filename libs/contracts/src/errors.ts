import { z } from 'zod';

export const ErrorCode = z.enum([
  /** The caller gave something wrong: a ref, a patch, a setting. */
  'invalid-input',
  'not-found',
  /** Another writer got there first. */
  'conflict',
  /** Past a stated limit. */
  'too-large',
  /** A service or server did not answer; trying again may help. */
  'unavailable',
  'internal',
]);
export type ErrorCode = z.infer<typeof ErrorCode>;

/** An error whose one-line message is fit to show a person. It crosses the bus with its code. */
export class PrecedentError extends Error {
  override readonly name = 'PrecedentError';

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export function hasCode(error: unknown, ...codes: ErrorCode[]): error is PrecedentError {
  return error instanceof PrecedentError && codes.includes(error.code);
}

/** Checks the shape, since errors from another realm fail `instanceof Error`. */
export function messageOf(error: unknown): string {
  return typeof error === 'object' && error !== null && 'message' in error
    ? String(error.message)
    : String(error);
}
