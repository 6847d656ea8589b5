import type { HostSettings } from '@precedent/config';
import type { HostedPull } from '@precedent/contracts';
import { isSameCommit } from '@precedent/hosts';
import type { PullState } from './pull-state.store.js';

/** Whether a pull request is due a review that nobody asked for. `postedHead` is that of its summary. */
export function wantsReview(
  pull: HostedPull,
  { requested }: PullState,
  postedHead: string | undefined,
  { reviewDrafts, reviewBots }: Pick<HostSettings, 'reviewDrafts' | 'reviewBots'>,
): boolean {
  const isPassedOver = (pull.isDraft && !reviewDrafts) || (pull.author.isBot && !reviewBots);
  // A summary shows that somebody asked, and it must not go stale.
  if (pull.state !== 'open' || (isPassedOver && postedHead === undefined)) return false;
  if (!requested) return !isSameCommit(postedHead, pull.head);
  return !isSameCommit(requested.head, pull.head) || requested.target !== pull.target.branch;
}
