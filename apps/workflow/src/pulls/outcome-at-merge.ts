import type { DiscussionFacts, InputOf, RecordOutcomes } from '@precedent/contracts';

type Outcome = InputOf<typeof RecordOutcomes>['findings'][number]['outcome'];

/**
 * Only a finding with a comment of its own can be ignored: nobody may have seen one in the summary. Nor can one whose
 * pull request merged before its last push was reviewed, since that push may have fixed it.
 */
export function outcomeAtMerge(
  { id, state }: DiscussionFacts['findings'][number],
  posted: DiscussionFacts['findingComments'],
  isLastPushReviewed: boolean,
): Outcome | undefined {
  if (state === 'fixed') return 'acted-on';
  const hasComment = posted.some(({ finding }) => finding.id === id);
  return state === 'open' && hasComment && isLastPushReviewed ? 'ignored' : undefined;
}
