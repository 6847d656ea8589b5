import { pullOfAction, pullOfDiscussion, pullOfIssueComment, type PullActions } from '../webhooks/payload.js';
import { hmacVerifier } from '../webhooks/signature.js';
import type { Webhook } from '../webhooks/webhook.js';

/** A draft is marked in its title, so becoming ready is an edit. `ref` is the base branch. */
const ACTIONS: PullActions = {
  always: ['opened', 'reopened', 'synchronized', 'closed'],
  edits: ['title', 'ref'],
};

/** Gitea and Forgejo. */
export const webhook: Webhook = {
  secretSetting: 'GITEA_WEBHOOK_SECRET',
  verifier: hmacVerifier(['x-gitea-signature', 'x-forgejo-signature'], ''),
  signsInsideForm: true,
  eventHeaders: ['x-gitea-event', 'x-forgejo-event'],
  deliveryHeaders: ['x-gitea-delivery', 'x-forgejo-delivery'],

  changedPull(event, payload) {
    switch (event) {
      case 'pull_request':
        return pullOfAction('gitea', payload, ACTIONS);
      // All three are reviews, whatever the first one's name suggests.
      case 'pull_request_comment':
      case 'pull_request_approved':
      case 'pull_request_rejected':
        return pullOfDiscussion('gitea', payload);
      case 'issue_comment':
        return pullOfIssueComment('gitea', payload);
      default:
        return undefined;
    }
  },
};
