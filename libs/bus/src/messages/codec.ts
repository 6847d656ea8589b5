import { ErrorCode, formatBytes, messageOf, PrecedentError } from '@precedent/contracts';
import { z } from 'zod';
import type { Message } from '../transport.js';
import { untilOf } from './retries.js';

const FAILED_HEADER = 'precedent-failed';
const MAX_ERROR_LENGTH = 4000;

const Failure = z.object({ code: ErrorCode.catch('internal'), message: z.string() });
const FailureReply = Failure.extend({ until: z.coerce.date().optional() });

/** `what` names the message in errors, such as "The reply to …". */
export function encode(value: unknown, what: string, maxBytes: number): Uint8Array {
  const body = Buffer.from(value === undefined ? '' : JSON.stringify(value));
  if (body.length <= maxBytes) return body;
  throw new PrecedentError(
    'too-large',
    `${what} is ${formatBytes(body.length)}, over the limit of ${formatBytes(maxBytes)}.`,
  );
}

/** A mismatch is an error with the given code, which names the field and never its value. */
export function decode<S extends z.ZodType>(
  body: Uint8Array,
  schema: S,
  what: string,
  code: ErrorCode,
): z.output<S> {
  let value: unknown;
  try {
    value = body.length === 0 ? undefined : JSON.parse(new TextDecoder().decode(body));
  } catch {
    throw new PrecedentError(code, `${what} is not JSON.`);
  }
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const problems = result.error.issues
    .slice(0, 3)
    .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message));
  throw new PrecedentError(code, `${what} is not valid (${problems.join('; ')}).`);
}

/** What another service may be told of an error: a code and a message that is sure to fit. */
export function describeFailure(error: unknown, service: string): z.infer<typeof Failure> {
  const { code, message } =
    error instanceof PrecedentError
      ? error
      : new PrecedentError(
          'internal',
          `The ${service} service failed: ${messageOf(error).replace(/\n.*/s, '')}`,
        );
  return { code, message: message.slice(0, MAX_ERROR_LENGTH) };
}

export function failureReply(error: unknown, service: string): Message {
  const body = Buffer.from(JSON.stringify({ ...describeFailure(error, service), until: untilOf(error) }));
  return { headers: { [FAILED_HEADER]: 'true' }, body };
}

export function unlessFailure(reply: Message): Message {
  if (!(FAILED_HEADER in reply.headers)) return reply;
  const { code, message, until } = decode(reply.body, FailureReply, 'An error reply', 'internal');
  throw Object.assign(new PrecedentError(code, message), until && { until });
}
