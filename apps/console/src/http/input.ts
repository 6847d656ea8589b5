import { formatBytes, PrecedentError } from '@precedent/contracts';
import { redactTogether } from '@precedent/redaction';
import { json, type Response } from 'express';
import { z } from 'zod';

/** Called once the sender is known, so that a stranger cannot make us hold a large body. */
export async function readJson(response: Response, limit: number): Promise<unknown> {
  const { req: request } = response;
  if (request.is('application/json') === false && request.headers['content-length'] !== '0')
    throw new PrecedentError('invalid-input', 'Send the body as "Content-Type: application/json".');
  const error = await new Promise((resolve) => {
    // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- Express declares its request as an interface.
    json({ limit, inflate: false })(request, response, resolve);
  });
  if (error === undefined) return request.body ?? {};
  // The parser's own message would quote the body.
  throw z.object({ status: z.literal(413) }).safeParse(error).success
    ? new PrecedentError('too-large', `The body is over the limit of ${formatBytes(limit)}.`)
    : new PrecedentError('invalid-input', 'The body is not a JSON object in plain UTF-8.');
}

/** Names the field that is wrong, and never its value. */
export function checked<T>(schema: z.ZodType<T>, input: unknown): T {
  const { success, data, error } = schema.safeParse(input);
  if (success) return data;
  const problems = error.issues
    .slice(0, 3)
    .map(({ path, message }) => `${path.join('.') || 'input'}: ${message}`);
  throw new PrecedentError('invalid-input', `Bad request. ${problems.join('; ').slice(0, 500)}.`);
}

/** Redacting a name would make it another name, so one that holds a secret is refused before it is stored. */
export async function refuseSecrets(what: string, names: readonly (string | undefined)[]): Promise<void> {
  const given = [...new Set(names)].filter((name) => name !== undefined);
  if (given.length > 0 && (await redactTogether(given)).some(({ text }, at) => text !== given[at]))
    throw new PrecedentError('invalid-input', `${what} seems to hold a secret. Send it without one.`);
}
