import type { IncomingMessage } from 'node:http';
import type { PullRef } from '@precedent/contracts';
import { checkLength, fitting, jsonIn, parseJson, readBody } from './body.js';
import { badSignature, noSecret } from './outcome.js';
import { isSigned, signatureIn } from './signature.js';
import type { WebhookHost } from './webhook-host.js';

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

  if (!secret) throw noSecret(host.secretSetting);
  checkLength(request);
  const signature = signatureIn(header(host.signatureHeaders), host.signaturePrefix);
  if (!signature) throw badSignature(host.secretSetting);

  const body = await readBody(request);
  const json = (): Buffer => jsonIn(body, request.headers['content-type']);
  const isGenuine =
    isSigned(body, signature, secret) || (host.signsInsideForm && isSigned(json(), signature, secret));
  if (!isGenuine) throw badSignature(host.secretSetting);

  const pull = fitting(() => host.changedPull(header(host.eventHeaders) ?? '', parseJson(json())));
  return pull && { id: header(host.deliveryHeaders), pull };
}
