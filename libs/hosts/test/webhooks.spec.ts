import { hostNamed } from '../src/index.js';

const OWN = 'Mind the last item.\r\n\r\n[//]: # (precedent abc-1)\r\n';
const QUOTED = '> [//]: # (precedent abc-1)\n\nI disagree.';
const onPull = { number: 7, pull_request: {} };
const from = { from: 'before' };

const CASES = {
  github: [
    ...['opened', 'reopened', 'synchronize', 'ready_for_review', 'closed'].map((action) => [
      'pull_request',
      { action },
      true,
    ]),
    ...['labeled', 'assigned', 'review_requested'].map((action) => ['pull_request', { action }, false]),
    ['pull_request', { action: 'edited', changes: { title: from } }, true],
    ['pull_request', { action: 'edited', changes: { base: { ref: from } } }, true],
    ['pull_request', { action: 'edited', changes: { body: from } }, false],
    ['pull_request_review', { review: { body: null } }, true],
    ['pull_request_review', { review: { body: OWN } }, false],
    ['pull_request_review_comment', { comment: { body: QUOTED } }, true],
    ['pull_request_review_comment', { comment: { body: OWN } }, false],
    ['pull_request_review_thread', { action: 'resolved', thread: { comments: [{ body: OWN }] } }, true],
    ['issue_comment', { issue: onPull, comment: { body: '@precedent review' } }, true],
    ['issue_comment', { issue: onPull, comment: { body: OWN } }, false],
    ['issue_comment', { issue: { number: 7 }, comment: { body: 'Hello' } }, false],
    ['issues', { action: 'opened' }, false],
  ],
  gitea: [
    ...['opened', 'reopened', 'synchronized', 'closed'].map((action) => ['pull_request', { action }, true]),
    ...['label_updated', 'assigned', 'milestoned'].map((action) => ['pull_request', { action }, false]),
    ['pull_request', { action: 'edited', changes: { title: from } }, true],
    ['pull_request', { action: 'edited', changes: { ref: from } }, true],
    ['pull_request', { action: 'edited', changes: { body: from, title: null } }, false],
    ['pull_request_comment', { review: { content: '' } }, true],
    ['pull_request_comment', { review: { content: OWN } }, false],
    ['pull_request_approved', { review: { content: 'Fine' } }, true],
    ['pull_request_rejected', { review: { content: 'No' } }, true],
    ['issue_comment', { is_pull: true, issue: { number: 7 }, comment: { body: 'Hello' } }, true],
    ['issue_comment', { is_pull: true, issue: onPull, comment: { body: OWN } }, false],
    ['issue_comment', { is_pull: false, issue: { number: 7, pull_request: null } }, false],
    ['push', {}, false],
  ],
  bitbucket: [
    ...['created', 'updated', 'push', 'fulfilled', 'rejected', 'approved', 'comment_deleted'].map(
      (action) => [`pullrequest:${action}`, {}, true],
    ),
    ['pullrequest:comment_created', { comment: { content: { raw: QUOTED } } }, true],
    ['pullrequest:comment_created', { comment: { content: { raw: OWN } } }, false],
    ['pullrequest:comment_updated', { comment: { content: { raw: OWN } } }, false],
    ['pullrequest:comment_resolved', { comment: { content: { raw: OWN } } }, true],
    ['issue:comment_created', {}, false],
    ['diagnostics:ping', {}, false],
  ],
};

describe.each(Object.entries(CASES))('on %s', (host, cases) => {
  test.each(cases)('%s with %j matters: %s', (event, fields, matters) => {
    const payload = {
      repository: { full_name: 'team/app' },
      pull_request: { number: 7 },
      pullrequest: { id: 7 },
      ...fields,
    };

    expect(hostNamed(host).webhook.changedPull(event, payload)).toEqual(
      matters ? { host, owner: 'team', name: 'app', number: 7 } : undefined,
    );
  });
});
