import type { Review, ReviewDiff } from '@precedent/contracts';
import { Columns2, RotateCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { useStart } from '../reviews/start/use-start.js';
import { useMay } from '../shell/index.js';
import { Button, ButtonLink, toastError } from '../ui/index.js';

export function ReviewActions({
  review,
  change,
}: {
  review: Review;
  change: ReviewDiff | undefined;
}): ReactNode {
  const { id, depth, comparisonId } = review;
  const mayRun = useMay('reviewer', review.scope) && change?.canRunAgain === true;
  const start = useStart(toastError);
  const wanted = { from: { kind: 'review', reviewId: id }, depth } as const;
  return (
    <>
      {comparisonId && (
        <ButtonLink href={`/comparisons/${encodeURIComponent(comparisonId)}`} icon={Columns2}>
          Back to side by side
        </ButtonLink>
      )}
      {mayRun && !comparisonId && (
        <Button
          icon={Columns2}
          title="Review it twice, without memory and with it. Posts nothing."
          disabled={start.isBusy}
          busy={start.compare.isPending}
          onClick={() => start.compare.mutate(wanted)}
        >
          Side by side
        </Button>
      )}
      {mayRun && (
        <Button
          icon={RotateCw}
          title="The same change, with what the team has decided since. Posts nothing."
          disabled={start.isBusy}
          busy={start.review.isPending}
          onClick={() => start.review.mutate(wanted)}
        >
          Review again
        </Button>
      )}
    </>
  );
}
