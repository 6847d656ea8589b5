import type { IncomingMessage } from 'node:http';
import { isSigned, signatureIn } from '@precedent/hosts';
import { checkLength, jsonIn, parseJson, readBody } from '../webhooks/body.js';
import { badSignature, noSecret, Refusal } from '../webhooks/outcome.js';

const SETTING = 'SLACK_SIGNING_SECRET';
const REPLAY_WINDOW_SECONDS = 300;

/** The payload of an event or an interaction. Throws a `Refusal`, before reading the body where it can. */
export async function readSignedRequest(
  request: IncomingMessage,
  secret: string | undefined,
): Promise<unknown> {
  if (!secret) throw noSecret(SETTING);
  checkLength(request);
  const signature = signatureIn(request.headersDistinct['x-slack-signature']?.[0], 'v0=');
  const timestamp = request.headersDistinct['x-slack-request-timestamp']?.[0] ?? '';
  if (!signature || !/^\d{1,12}$/.test(timestamp)) throw badSignature(SETTING);
  if (Math.abs(Date.now() / 1000 - Number(timestamp)) > REPLAY_WINDOW_SECONDS) {
    throw new Refusal('bad-signature', "The timestamp is over 5 minutes off. Check this server's clock.");
  }

  const body = await readBody(request);
  if (!isSigned(Buffer.concat([Buffer.from(`v0:${timestamp}:`), body]), signature, secret))
    throw badSignature(SETTING);
  return parseJson(jsonIn(body, request.headers['content-type']));
}
