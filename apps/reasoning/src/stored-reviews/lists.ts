import {
  ListedReview,
  ReviewSummary,
  type BrowseReviews,
  type CountReviews,
  type InputOf,
  type ListReviews,
  type OutputOf,
  type ReviewFigures,
} from '@precedent/contracts';
import { figuresOf } from './figures.js';
import { dayOf, matches, cursorOf } from './listing.js';
import type { ReviewIndex } from './review-index.js';

/** A filter that matches little stops after this many reviews, and hands back where it got to. */
const MOST_READ = 5000;

export async function pageOf(
  index: ReviewIndex,
  query: InputOf<typeof BrowseReviews>,
): Promise<OutputOf<typeof BrowseReviews>> {
  const { from, to, cursor, limit } = query;
  const [last] = [to && dayOf(to), cursor?.slice(0, 10)].filter(Boolean).sort();
  const reviews: ListedReview[] = [];
  let [read, reached] = [0, cursor];
  for await (const { listings } of index.days(query, from && dayOf(from), last)) {
    for (const listing of listings.filter((one) => !cursor || cursorOf(one) < cursor)) {
      const isWanted = matches(listing, query);
      if ((isWanted && reviews.length === limit) || read++ === MOST_READ) return { reviews, next: reached };
      if (isWanted) reviews.push(ListedReview.parse(listing));
      reached = cursorOf(listing);
    }
  }
  return { reviews };
}

/** Oldest first, with both halves of each comparison, since both were paid for. */
export async function reviewsBetween(
  index: ReviewIndex,
  { scope, from, to }: InputOf<typeof ListReviews>,
): Promise<ReviewSummary[]> {
  const days = await Array.fromAsync(index.days({ scope }, dayOf(from), dayOf(to)));
  return days
    .flatMap(({ listings }) => listings)
    .filter((listing) => matches({ ...listing, comparisonId: undefined }, { from, to }))
    .map((listing) => ReviewSummary.parse(listing))
    .reverse();
}

/** The ids of the latest reviews that changed a file. */
export async function reviewsOfFile(
  index: ReviewIndex,
  scope: string,
  path: string,
  limit: number,
): Promise<string[]> {
  const ids: string[] = [];
  let read = 0;
  for await (const { listings } of index.days({ scope })) {
    for (const { id, paths, comparisonId } of listings)
      if (comparisonId === undefined && paths.includes(path)) ids.push(id);
    read += listings.length;
    if (ids.length >= limit || read >= MOST_READ) break;
  }
  return ids.slice(0, limit);
}

export async function byDay(
  index: ReviewIndex,
  query: InputOf<typeof CountReviews>,
): Promise<ReviewFigures[]> {
  const days = index.days(query, query.from, query.to);
  return (await Array.fromAsync(days, ({ day, listings }) => figuresOf(day, listings))).reverse();
}
