import type { WebhookHost } from '../webhook-host.js';
import { pullOfAction, pullOfDiscussion, pullOfIssueComment, type PullActions } from './payload.js';

const ACTIONS: PullActions = {
  always: ['opened', 'reopened', 'synchronize', 'ready_for_review', 'closed'],
  edits: ['title', 'base'],
};

export const github: WebhookHost = {
  secretSetting: 'GITHUB_WEBHOOK_SECRET',
  signatureHeaders: ['x-hub-signature-256'],
  signaturePrefix: 'sha256=',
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
