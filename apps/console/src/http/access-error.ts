/** A request that access rules refuse. The bus's own errors cover the rest. */
export class AccessError extends Error {
  override readonly name = 'AccessError';

  constructor(
    readonly code: 'unauthenticated' | 'forbidden' | 'rate-limited',
    message: string,
    readonly retryAfterSeconds?: number,
  ) {
    super(message);
  }
}
