import type { IncomingMessage } from 'node:http';
import type { PullRef } from '@precedent/contracts';
import type { Webhook } from '@precedent/hosts';
import { checkLength, fitting, jsonIn, parseJson, readBody } from './body.js';
import { badSignature, noSecret } from './outcome.js';

/** All that is kept of a webhook. */
export interface Delivery {
  readonly id: string | undefined;
  readonly pull: PullRef;
}

/** Undefined for an event that cannot matter. Throws a `Refusal`, before reading the body where it can. */
export async function readDelivery(
  request: IncomingMessage,
  webhook: Webhook,
  secret: string | undefined,
): Promise<Delivery | undefined> {
  const header = (names: readonly string[]): string | undefined =>
    names.map((name) => request.headersDistinct[name]?.[0]).find(Boolean);

  if (!secret) throw noSecret(webhook.secretSetting);
  checkLength(request);
  const isSigned = webhook.verifier(header, secret);
  if (!isSigned) throw badSignature(webhook.secretSetting);

  const body = await readBody(request);
  const json = (): Buffer => jsonIn(body, request.headers['content-type']);
  const isGenuine = isSigned(body) || (webhook.signsInsideForm && isSigned(json()));
  if (!isGenuine) throw badSignature(webhook.secretSetting);

  const pull = fitting(() => webhook.changedPull(header(webhook.eventHeaders) ?? '', parseJson(json())));
  return pull && { id: header(webhook.deliveryHeaders), pull };
}
