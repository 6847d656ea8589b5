import { inBatches } from '@precedent/contracts';

interface Dated {
  readonly id: string;
  readonly createdAt: string;
}

/** Each page reads the whole scope, so pages are large. The bus carries them in parts. */
const MESSAGES_PER_PAGE = 32;

/** A cursor names a place in the order and not a count, so changes between pages skip and repeat nothing. */
const placeOf = ({ createdAt, id }: Dated): string => `${createdAt}/${id}`;

/** The newest after `cursor`: at most `limit`, and no more than fit one reply. */
export function pageOf<T extends Dated>(
  all: readonly T[],
  limit: number,
  cursor?: string,
): { page: T[]; next?: string } {
  const rest = all
    .filter((memory) => cursor === undefined || placeOf(memory) < cursor)
    .sort((a, b) => (placeOf(a) < placeOf(b) ? 1 : -1));
  const page = inBatches(rest.slice(0, limit)).slice(0, MESSAGES_PER_PAGE).flat();
  const last = page.at(-1);
  return { page, next: last && page.length < rest.length ? placeOf(last) : undefined };
}
