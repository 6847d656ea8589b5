import { MARKER, PullRef, type HostName } from '@precedent/contracts';
import { z } from 'zod';

const InRepository = z.object({ repository: z.object({ full_name: z.string() }) });

/** For a payload that names its repository as `owner/name`. */
export function pullIn(host: HostName, payload: unknown, number: number): PullRef {
  const [owner, ...name] = InRepository.parse(payload).repository.full_name.split('/');
  return PullRef.parse({ host, owner, name: name.join('/'), number });
}

/** Anybody can write a marker, but all that they gain is that their comment waits for the next sweep. */
export function isOwn(text: string | null | undefined): boolean {
  return MARKER.test(text ?? '');
}

// The shapes below are shared by more than one host.

const text = z.string().nullish();
const Action = z.object({ action: text });

const PullEvent = Action.extend({
  pull_request: z.object({ number: z.number() }),
  changes: z.record(z.string(), z.unknown()).nullish(),
  comment: z.object({ body: text }).nullish(),
  review: z.object({ body: text, content: text }).nullish(),
});

const IssueComment = z.object({
  issue: z.object({ number: z.number(), pull_request: z.unknown().optional() }),
  is_pull: z.boolean().optional(),
  comment: z.object({ body: text }).nullish(),
});

export interface PullActions {
  readonly always: readonly string[];
  /** The fields that make an `edited` matter. */
  readonly edits: readonly string[];
}

export function pullOfAction(host: HostName, payload: unknown, actions: PullActions): PullRef | undefined {
  const { action } = Action.parse(payload);
  if (action !== 'edited' && !actions.always.includes(action ?? '')) return undefined;
  const { pull_request: pull, changes } = PullEvent.parse(payload);
  if (action === 'edited' && changes && !actions.edits.some((field) => changes[field])) return undefined;
  return pullIn(host, payload, pull.number);
}

/** For a review, a comment on a line, or a thread. */
export function pullOfDiscussion(host: HostName, payload: unknown): PullRef | undefined {
  const { pull_request: pull, comment, review } = PullEvent.parse(payload);
  return isOwn(comment?.body ?? review?.body ?? review?.content)
    ? undefined
    : pullIn(host, payload, pull.number);
}

/** A comment on a pull request as a whole arrives as one on an issue. */
export function pullOfIssueComment(host: HostName, payload: unknown): PullRef | undefined {
  const { issue, is_pull: isPull = Boolean(issue.pull_request), comment } = IssueComment.parse(payload);
  return isPull && !isOwn(comment?.body) ? pullIn(host, payload, issue.number) : undefined;
}
