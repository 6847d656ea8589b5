import { inBatches, type Memory } from '@precedent/contracts';

/** A cursor names a place in the order and not a count, so changes between pages skip and repeat nothing. */
const placeOf = ({ createdAt, id }: Memory): string => `${createdAt}/${id}`;

/** The newest memories after `cursor`: at most `limit`, and no more than fit one message. */
export function pageOf(
  all: readonly Memory[],
  limit: number,
  cursor?: string,
): { memories: Memory[]; next?: string } {
  const rest = all
    .filter((memory) => cursor === undefined || placeOf(memory) < cursor)
    .sort((a, b) => (placeOf(a) < placeOf(b) ? 1 : -1));
  const [memories = []] = inBatches(rest.slice(0, limit));
  const last = memories.at(-1);
  return { memories, next: last && memories.length < rest.length ? placeOf(last) : undefined };
}
