import type { Review } from '@precedent/contracts';
import { lazy, type ReactNode, Suspense, useEffect, useMemo } from 'react';
import { refresh, useApi } from '../api/client.js';
import { Stages } from '../reviews/live/Stages.js';
import { useProgress } from '../reviews/live/use-progress.js';
import { Loaded, Loading, PageBody, PageHeader, Tabs, useKeys } from '../ui/index.js';
import { useLocation } from 'wouter';
import { Changes } from './Changes.js';
import { StandingsContext } from './findings/verdicts.js';
import { Receipt } from './Receipt.js';
import styles from './Review.module.css';
import { ReviewActions } from './ReviewActions.js';
import { ReviewHeader } from './ReviewHeader.js';
import { VerdictLine } from './VerdictLine.js';

const ImpactView = lazy(async () => ({ default: (await import('../impact/ImpactView.js')).ImpactView }));

/** Its stages while it runs, and then the review. */
export function ReviewPage({ id, tab }: { id: string; tab: string | undefined }): ReactNode {
  const progress = useProgress(id);
  const hasEnded = progress.state === 'ended';
  const review = useApi('GET /reviews/{id}', { id }, { enabled: hasEnded, refetchOnWindowFocus: false });
  const wasWatched = progress.stages.length > 0;
  useEffect(() => {
    // It may be the first of its repository.
    if (hasEnded && wasWatched) void refresh('GET /scopes');
  }, [hasEnded, wasWatched]);

  if (review.data) return <Finished review={review.data} tab={tab} />;
  if (progress.state === 'opening' || (hasEnded && !wasWatched) || review.isError) {
    return (
      <>
        {review.isError && <PageHeader title="Review" />}
        <Loaded query={review}>{() => null}</Loaded>
      </>
    );
  }
  return (
    <div className={styles.live}>
      <PageHeader title={progress.failure ? 'The review did not run' : 'Reviewing…'} />
      <PageBody narrow>
        <Stages progress={progress} />
        {!progress.failure && (
          <p className="muted">It goes on if you leave this page, and is listed once it ends.</p>
        )}
      </PageBody>
    </div>
  );
}

function Finished({ review, tab = '' }: { review: Review; tab: string | undefined }): ReactNode {
  const { id, scope, findings, impact } = review;
  const diff = useApi(
    'GET /reviews/{id}/diff',
    { id },
    { enabled: review.files.length > 0, staleTime: 'static' },
  );
  const verdicts = useApi('GET /reviews/{id}/verdicts', { id });
  const standings = useMemo(() => ({ scope, verdicts: verdicts.data }), [scope, verdicts.data]);
  const [, navigate] = useLocation();
  const red = impact.nodes.filter(({ risk }) => risk === 'red').length;
  const shown = tab === 'impact' || tab === 'receipt' ? tab : '';
  const tabs = [
    { name: '', label: 'Changes', count: findings.length > 0 ? findings.length : undefined },
    {
      name: 'impact',
      label: 'Impact',
      count: red > 0 ? <span className={styles.red}>{red} red</span> : undefined,
    },
    { name: 'receipt', label: 'Receipt' },
  ].map(({ name, ...rest }) => ({
    ...rest,
    href: `/reviews/${encodeURIComponent(id)}${name && `/${name}`}`,
    current: name === shown,
  }));
  useKeys(
    tabs.map(({ href, label }, index) => ({
      keys: String(index + 1),
      does: `Show ${label}`,
      run: () => navigate(href),
    })),
  );
  return (
    <StandingsContext value={standings}>
      <ReviewHeader
        review={review}
        change={diff.data}
        actions={<ReviewActions review={review} change={diff.data} />}
      >
        <div className={styles.tabs}>
          <Tabs label="This review" tabs={tabs} />
          <VerdictLine review={review} />
        </div>
      </ReviewHeader>
      <div className={styles.view}>
        <Suspense fallback={<Loading />}>
          {shown === '' && <Changes review={review} diff={diff} verdictsError={verdicts.error} />}
          {shown === 'impact' && <ImpactView review={review} />}
          {shown === 'receipt' && <Receipt review={review} />}
        </Suspense>
      </div>
    </StandingsContext>
  );
}
