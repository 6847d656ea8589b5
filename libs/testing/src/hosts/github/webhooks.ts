import { randomUUID } from 'node:crypto';
import type { Webhook } from '../fake/dialect.js';
import type { Happening } from '../fake/fake-pull.js';
import { signature } from '../fake/routes.js';
import type { Shapes } from './shapes.js';

export const WEBHOOK_SECRET = 'fake-github-webhook-secret';

export function webhookOf(happening: Happening, shapes: Shapes): Webhook {
  const [event, payload] = eventOf(happening, shapes);
  const body = JSON.stringify({
    ...payload,
    repository: shapes.repository(happening.pull.repository),
    sender: shapes.user(happening.by),
  });
  const headers = {
    'x-github-event': event,
    'x-github-delivery': randomUUID(),
    'x-hub-signature-256': signature(WEBHOOK_SECRET, body),
  };
  return { headers, body };
}

function eventOf(happening: Happening, shapes: Shapes): [string, object] {
  const { pull } = happening;
  const whole = { number: pull.number, pull_request: shapes.pull(pull) };
  const listed = { pull_request: shapes.listedPull(pull) };
  switch (happening.kind) {
    case 'opened':
      return ['pull_request', { action: 'opened', ...whole }];
    case 'pushed':
      return [
        'pull_request',
        { action: 'synchronize', before: happening.before, after: pull.head, ...whole },
      ];
    case 'merged':
      return ['pull_request', { action: 'closed', ...whole }];
    case 'resolved': {
      const comments = pull.stored
        .filter((one) => (one.parent ?? one) === happening.comment)
        .map((one) => shapes.comment(pull, one));
      return ['pull_request_review_thread', { action: 'resolved', thread: { comments }, ...listed }];
    }
    case 'commented':
    case 'edited': {
      const action = happening.kind === 'edited' ? 'edited' : 'created';
      const comment = shapes.comment(pull, happening.comment);
      if (happening.comment.place) return ['pull_request_review_comment', { action, comment, ...listed }];
      const links = { html_url: pull.url, merged_at: pull.mergedAt ?? null };
      return ['issue_comment', { action, comment, issue: { ...shapes.issue(pull), pull_request: links } }];
    }
  }
}
