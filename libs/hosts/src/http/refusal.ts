import { PrecedentError, type ErrorCode } from '@precedent/contracts';
import { z } from 'zod';
import { withoutSecret } from './credentials.js';
import type { Reply } from './exchange.js';

/** The host answered, and not with success. */
export class HostRefusal extends PrecedentError {
  constructor(
    code: ErrorCode,
    message: string,
    readonly status: number,
    /** The host's own explanation, with no token in it. */
    readonly explanation: string,
  ) {
    super(code, message);
  }
}

export function isRefusal(error: unknown, ...statuses: number[]): error is HostRefusal {
  return error instanceof HostRefusal && statuses.includes(error.status);
}

/** For `catch`: these statuses are an answer, and any other failure is still one. */
export function onStatus<T>(statuses: readonly number[], answer: T): (error: unknown) => T {
  return (error) => {
    if (isRefusal(error, ...statuses)) return answer;
    throw error;
  };
}

const text = z.string().optional().catch(undefined);
const Detail = z.union([
  z.string(),
  z.object({ field: text, message: text }).transform(({ field, message }) => message ?? field),
]);
const Explanation = z.object({
  message: text,
  error: Detail.optional().catch(undefined),
  errors: z.array(Detail).catch([]),
});

/** The words of an error's body, in any host's shape, on one line. */
export function explanationOf(body: unknown): string {
  const { message, error, errors = [] } = Explanation.safeParse(body).data ?? {};
  return [message, error, ...errors]
    .filter(Boolean)
    .join('; ')
    .replace(/[\s\p{Cc}]+/gu, ' ');
}

export interface Refused {
  /** The API and the request, as in "… answered GET /user". */
  readonly call: string;
  readonly reply: Reply;
  readonly authorization: string;
  readonly credentialAdvice: string;
}

export function refusalOf({ call, reply, authorization, credentialAdvice }: Refused): HostRefusal {
  const { status } = reply;
  const explanation = withoutSecret(explanationOf(reply.body), authorization).slice(0, 300);
  const refusal = (code: ErrorCode, advice: string): HostRefusal =>
    new HostRefusal(
      code,
      `${call} with ${status}${explanation && ` (${explanation})`}. ${advice}`,
      status,
      explanation,
    );

  if (status >= 500 || status === 408) return refusal('unavailable', 'Try again later.');
  if (status === 401 || status === 403) return refusal('invalid-input', credentialAdvice);
  if (status === 404 || status === 410) {
    return refusal('not-found', 'Check that it exists, and that the bot has access to it.');
  }
  if (status < 400) return refusal('invalid-input', "Check the host's address and the repository's name.");
  return refusal('invalid-input', 'The same request will be refused again.');
}
