import type { IncomingMessage } from 'node:http';
import { formatBytes, type PullRef } from '@precedent/contracts';
import getRawBody from 'raw-body';
import { z } from 'zod';
import { Refusal } from './outcome.js';
import { isSigned, signatureIn } from './signature.js';
import type { WebhookHost } from './webhook-host.js';

/** Many times the largest event about a pull request. */
export const MAX_BODY_BYTES = 5 * 1024 * 1024;

/** All that is kept of a webhook. */
export interface Delivery {
  readonly id: string | undefined;
  readonly pull: PullRef;
}

/** Undefined for an event that cannot matter. Throws a `Refusal`, before reading the body where it can. */
export async function readDelivery(
  request: IncomingMessage,
  host: WebhookHost,
  secret: string | undefined,
): Promise<Delivery | undefined> {
  const header = (names: readonly string[]): string | undefined =>
    names.map((name) => request.headersDistinct[name]?.[0]).find(Boolean);

  if (!secret) throw new Refusal('no-secret', `Nothing is accepted here until ${host.secretSetting} is set.`);
  if (Number(request.headers['content-length']) > MAX_BODY_BYTES) throw tooLarge();
  const signature = signatureIn(header(host.signatureHeaders), host.signaturePrefix);
  if (!signature) throw badSignature(host);

  const body = await readBody(request);
  const json = (): Buffer => jsonIn(body, request.headers['content-type']);
  const isGenuine =
    isSigned(body, signature, secret) || (host.signsInsideForm && isSigned(json(), signature, secret));
  if (!isGenuine) throw badSignature(host);

  const pull = pullOf(host, header(host.eventHeaders) ?? '', json());
  return pull && { id: header(host.deliveryHeaders), pull };
}

async function readBody(request: IncomingMessage): Promise<Buffer> {
  try {
    return await getRawBody(request, { limit: MAX_BODY_BYTES });
  } catch (error) {
    if (z.object({ status: z.literal(413) }).safeParse(error).success) throw tooLarge();
    throw new Refusal('malformed', 'The body broke off.');
  }
}

function jsonIn(body: Buffer, contentType = ''): Buffer {
  const isForm = /^application\/x-www-form-urlencoded\b/i.test(contentType);
  // The hosts send this one field, so a body with many is never split up.
  const field = isForm ? /^payload=[^&]*/.exec(body.toString())?.[0] : undefined;
  return field ? Buffer.from(new URLSearchParams(field).get('payload') ?? '') : body;
}

function pullOf(host: WebhookHost, event: string, json: Buffer): PullRef | undefined {
  let payload: unknown;
  try {
    payload = JSON.parse(new TextDecoder().decode(json));
  } catch {
    throw new Refusal('malformed', 'The body is not JSON.');
  }
  try {
    return host.changedPull(event, payload);
  } catch (error) {
    if (!(error instanceof z.ZodError)) throw error;
    const field = error.issues[0]?.path.join('.') ?? '';
    throw new Refusal('malformed', `The payload does not fit its event${field && `, at ${field}`}.`);
  }
}

function tooLarge(): Refusal {
  return new Refusal('too-large', `The body is over the limit of ${formatBytes(MAX_BODY_BYTES)}.`);
}

function badSignature({ secretSetting }: WebhookHost): Refusal {
  return new Refusal(
    'bad-signature',
    `The signature is missing or wrong. Give the webhook the secret in ${secretSetting}.`,
  );
}
