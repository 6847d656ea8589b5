import { pullOfAction, pullOfDiscussion, pullOfIssueComment, type PullActions } from '../webhooks/payload.js';
import { hmacVerifier } from '../webhooks/signature.js';
import type { Webhook } from '../webhooks/webhook.js';

const ACTIONS: PullActions = {
  always: ['opened', 'reopened', 'synchronize', 'ready_for_review', 'closed'],
  edits: ['title', 'base'],
};

export const webhook: Webhook = {
  secretSetting: 'GITHUB_WEBHOOK_SECRET',
  verifier: hmacVerifier(['x-hub-signature-256'], 'sha256='),
  signsInsideForm: false,
  eventHeaders: ['x-github-event'],
  deliveryHeaders: ['x-github-delivery'],

  changedPull(event, payload) {
    switch (event) {
      case 'pull_request':
        return pullOfAction('github', payload, ACTIONS);
      case 'pull_request_review':
      case 'pull_request_review_comment':
      case 'pull_request_review_thread':
        return pullOfDiscussion('github', payload);
      case 'issue_comment':
        return pullOfIssueComment('github', payload);
      default:
        return undefined;
    }
  },
};
