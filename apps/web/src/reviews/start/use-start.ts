import type { UseMutationResult } from '@tanstack/react-query';
import type { Answer, Sent } from '@precedent/api/browser';
import { useLocation } from 'wouter';
import { useAction } from '../../api/client.js';

type Start<K extends 'POST /reviews' | 'POST /comparisons'> = UseMutationResult<Answer<K>, Error, Sent<K>>;

/** Each starts its work, and then goes to the page that follows it. */
export function useStart(onError?: (error: Error) => void): {
  review: Start<'POST /reviews'>;
  compare: Start<'POST /comparisons'>;
  isBusy: boolean;
} {
  const [, navigate] = useLocation();
  const review = useAction('POST /reviews', {
    onSuccess: ({ id }) => navigate(`/reviews/${encodeURIComponent(id)}`),
    onError,
  });
  const compare = useAction('POST /comparisons', {
    onSuccess: ({ id }) => navigate(`/comparisons/${encodeURIComponent(id)}`),
    onError,
  });
  return { review, compare, isBusy: review.isPending || compare.isPending };
}
