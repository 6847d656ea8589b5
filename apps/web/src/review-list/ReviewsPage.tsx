import type { Sent } from '@precedent/api/browser';
import { keepPreviousData, useInfiniteQuery } from '@tanstack/react-query';
import { GitPullRequestArrow, Plus, SearchX } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { useLocation, useSearchParams } from 'wouter';
import { call } from '../api/client.js';
import { useMay, useScope } from '../shell/index.js';
import {
  Button,
  ButtonLink,
  Empty,
  ErrorState,
  List,
  Loading,
  PageHeader,
  Refusal,
  setParams,
  useKeys,
  withQuery,
} from '../ui/index.js';
import { Filters } from './Filters.js';
import { FILTER_NAMES, filtersOf } from './filters-of.js';
import { ReviewRow } from './ReviewRow.js';
import styles from './Reviews.module.css';

const POLL_MS = 15_000;

export function ReviewsPage(): ReactNode {
  const [params] = useSearchParams();
  const [, navigate] = useLocation();
  const { scope } = useScope();
  const mayStart = useMay('reviewer', scope);
  const startAt = withQuery('/reviews/new', { scope });
  useKeys(mayStart ? [{ keys: 'n', does: 'New review', run: () => navigate(startAt) }] : []);
  const start = mayStart && (
    <ButtonLink href={startAt} variant="primary" icon={Plus}>
      New review
    </ButtonLink>
  );
  const clear = (): void => setParams(Object.fromEntries(FILTER_NAMES.map((name) => [name, ''])));
  const empty = FILTER_NAMES.some((name) => params.has(name)) ? (
    <Empty
      icon={SearchX}
      title="No review matches"
      action={<Button onClick={clear}>Clear the filters</Button>}
    />
  ) : (
    <Empty icon={GitPullRequestArrow} title="No reviews yet" action={start}>
      {mayStart ? 'Pick an open pull request, or paste a link or a patch. ' : ''}
      Reviews from webhooks, Slack and the command line appear here too.
    </Empty>
  );
  return (
    <>
      <PageHeader title="Reviews" actions={start} />
      <Filters />
      <Reviews filters={{ ...filtersOf(params), scope }} empty={empty} />
    </>
  );
}

function Reviews({ filters, empty }: { filters: Sent<'GET /reviews'>; empty: ReactNode }): ReactNode {
  const { data, error, refetch, hasNextPage, fetchNextPage, isFetching, isFetchingNextPage } =
    useInfiniteQuery({
      queryKey: ['GET /reviews', 'pages', filters],
      queryFn: ({ pageParam, signal }) =>
        call('GET /reviews', { ...filters, cursor: pageParam || undefined }, signal),
      initialPageParam: '',
      getNextPageParam: ({ next }) => next,
      placeholderData: keepPreviousData,
      staleTime: 0,
      // Polling reads every page again, so it stops once somebody has paged back.
      refetchInterval: ({ state }) => state.data?.pages.length === 1 && POLL_MS,
    });
  const reviews = data?.pages.flatMap((page) => page.reviews) ?? [];
  // The server looks only so far for one page, so an empty one need not be the last.
  const isStillLooking = data?.pages.at(-1)?.reviews.length === 0 && hasNextPage && !error;
  useEffect(() => {
    if (isStillLooking && !isFetching) void fetchNextPage();
  }, [isStillLooking, isFetching, fetchNextPage]);

  if (reviews.length === 0) {
    if (error) return <ErrorState error={error} retry={refetch} />;
    return !data || isStillLooking ? <Loading label="Loading reviews" /> : empty;
  }
  return (
    <div className={styles.list}>
      <List label="Reviews">
        {reviews.map((review) => (
          <ReviewRow key={review.id} review={review} showScope={!filters.scope} />
        ))}
      </List>
      <div className={styles.more}>
        <Refusal error={error} />
        {hasNextPage && (
          <Button busy={isFetchingNextPage} onClick={() => void fetchNextPage()}>
            Show older reviews
          </Button>
        )}
      </div>
    </div>
  );
}
