import type { DiscussionFacts, InputOf, RecordOutcomes } from '@precedent/contracts';

type Outcome = InputOf<typeof RecordOutcomes>['findings'][number]['outcome'];

/** Only a finding with a comment of its own can be ignored: nobody may have seen one in the summary. */
export function outcomeAtMerge(
  { id, state }: DiscussionFacts['findings'][number],
  posted: DiscussionFacts['findingComments'],
): Outcome | undefined {
  if (state === 'fixed') return 'acted-on';
  return state === 'open' && posted.some(({ finding }) => finding.id === id) ? 'ignored' : undefined;
}
