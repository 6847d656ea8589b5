/** A request that access rules turn away. The bus's own errors cover the rest. */
export class Refusal extends Error {
  override readonly name = 'Refusal';

  constructor(
    readonly code: 'unauthenticated' | 'forbidden' | 'rate-limited',
    message: string,
    readonly retryAfterSeconds?: number,
  ) {
    super(message);
  }
}
