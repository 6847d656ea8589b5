import type { IncomingMessage, ServerResponse } from 'node:http';
import { formatBytes } from '@precedent/contracts';
import getRawBody from 'raw-body';
import { z } from 'zod';
import { Refusal } from './outcome.js';

/** Many times the largest event about a pull request. */
export const MAX_BODY_BYTES = 5 * 1024 * 1024;

export function checkLength(request: IncomingMessage): void {
  if (Number(request.headers['content-length']) > MAX_BODY_BYTES) throw tooLarge();
}

export async function readBody(request: IncomingMessage): Promise<Buffer> {
  try {
    return await getRawBody(request, { limit: MAX_BODY_BYTES });
  } catch (error) {
    if (z.object({ status: z.literal(413) }).safeParse(error).success) throw tooLarge();
    throw new Refusal('malformed', 'The body broke off.');
  }
}

export function jsonIn(body: Buffer, contentType = ''): Buffer {
  const isForm = /^application\/x-www-form-urlencoded\b/i.test(contentType);
  // The hosts send this one field, so a body with many is never split up.
  const field = isForm ? /^payload=[^&]*/.exec(body.toString())?.[0] : undefined;
  return field ? Buffer.from(new URLSearchParams(field).get('payload') ?? '') : body;
}

export function parseJson(json: Buffer): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(json));
  } catch {
    throw new Refusal('malformed', 'The body is not JSON.');
  }
}

/** Turns a `ZodError` into a refusal that names the field and not its value. */
export function fitting<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof z.ZodError)) throw error;
    const field = error.issues[0]?.path.join('.') ?? '';
    throw new Refusal('malformed', `The payload does not fit its event${field && `, at ${field}`}.`);
  }
}

function tooLarge(): Refusal {
  return new Refusal('too-large', `The body is over the limit of ${formatBytes(MAX_BODY_BYTES)}.`);
}

export function answer(response: ServerResponse, status: number, body: object | undefined): void {
  response.writeHead(status, body && { 'content-type': 'application/json' });
  response.end(body && JSON.stringify(body));
  // What is left of a refused body is dropped. Hanging up instead could cost the sender our answer.
  response.req.resume();
}
