import { z } from 'zod';
import { isOwn, pullIn } from '../webhooks/payload.js';
import { hmacVerifier } from '../webhooks/signature.js';
import type { Webhook } from '../webhooks/webhook.js';

const COMMENTS = ['comment_created', 'comment_updated', 'comment_deleted'];
/** `updated` does not say what changed. A thread's events carry its first comment, which is often the bot's. */
const OTHERS = [
  ...['created', 'updated', 'push', 'fulfilled', 'rejected'],
  ...['approved', 'changes_request_created', 'comment_resolved', 'comment_reopened'],
];

const PullEvent = z.object({
  pullrequest: z.object({ id: z.number() }),
  comment: z.object({ content: z.object({ raw: z.string().nullish() }).nullish() }).nullish(),
});

export const webhook: Webhook = {
  secretSetting: 'BITBUCKET_WEBHOOK_SECRET',
  verifier: hmacVerifier(['x-hub-signature'], 'sha256='),
  signsInsideForm: false,
  eventHeaders: ['x-event-key'],
  deliveryHeaders: ['x-request-uuid'],

  changedPull(event, payload) {
    const isAmong = (actions: string[]): boolean =>
      actions.some((action) => event === `pullrequest:${action}`);
    if (!isAmong(COMMENTS) && !isAmong(OTHERS)) return undefined;
    const { pullrequest, comment } = PullEvent.parse(payload);
    if (isAmong(COMMENTS) && isOwn(comment?.content?.raw)) return undefined;
    return pullIn('bitbucket', payload, pullrequest.id);
  },
};
