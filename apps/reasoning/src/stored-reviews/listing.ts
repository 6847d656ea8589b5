import { halvesOf, ListedReview, type BrowseReviews, type InputOf, type Review } from '@precedent/contracts';
import { z } from 'zod';

/** How many of a review's findings, citing findings and withheld repeats no earlier review had. */
export const FirstTimeCounts = z.object({ findings: z.int(), citing: z.int(), withheld: z.int() });
export type FirstTimeCounts = z.infer<typeof FirstTimeCounts>;

/** All that a list, a filter or a figure needs of a review. */
export const Listing = ListedReview.extend({ paths: z.array(z.string()), firsts: FirstTimeCounts });
export type Listing = z.infer<typeof Listing>;

export type Filter = Pick<
  InputOf<typeof BrowseReviews>,
  'status' | 'text' | 'path' | 'withFindings' | 'from' | 'to'
>;

export const dayOf = (time: string | number): string => new Date(time).toISOString().slice(0, 10);

/** A cursor and not an offset, so reviews that end between pages skip and repeat nothing. */
export const cursorOf = ({ createdAt, id }: Pick<Listing, 'createdAt' | 'id'>): string =>
  `${createdAt}/${id}`;

export function listingOf(review: Review, firsts: FirstTimeCounts): Listing {
  return Listing.parse({
    ...review,
    firsts,
    withheld: review.withheld.length,
    citing: review.findings.filter(({ citations }) => citations.length > 0).length,
    files: review.files.length,
    paths: review.files.flatMap(({ path, oldPath }) => (oldPath === undefined ? path : [path, oldPath])),
    red: review.impact.nodes.filter(({ risk }) => risk === 'red').length,
    durationMs: review.timingsMs.total ?? 0,
    pr: review.pull?.ref.number,
  });
}

export function matches(
  listing: Listing,
  { status, text = '', path, withFindings, from, to }: Filter,
): boolean {
  const { id, comparisonId, title, findings, paths } = listing;
  const time = Date.parse(listing.createdAt);
  const folder = `${path?.replace(/\/+$/, '') ?? ''}/`;
  const said = [id, title, ...findings.map((finding) => finding.title), ...paths].join('\n').toLowerCase();
  return (
    (comparisonId === undefined || id === halvesOf(comparisonId).with) &&
    (status === undefined || listing.status === status) &&
    (withFindings === undefined || withFindings === findings.length > 0) &&
    (from === undefined || time >= Date.parse(from)) &&
    (to === undefined || time < Date.parse(to)) &&
    (!path || paths.some((one) => `${one}/`.startsWith(folder))) &&
    text
      .toLowerCase()
      .split(/\s+/)
      .every((word) => said.includes(word))
  );
}
