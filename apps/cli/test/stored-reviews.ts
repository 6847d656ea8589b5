import { Settings } from '@precedent/config';
import { Review } from '@precedent/contracts';
import { closePorts, openPrivatePorts } from '@precedent/service';
import type { Workbench } from './workbench.js';

/** The reviews in the data folder as they now stand, oldest first. */
export async function storedReviews({ env }: Workbench): Promise<Review[]> {
  const ports = await openPrivatePorts(new Settings(env));
  const reviews = ports.records.collection({ name: 'reviews', schema: Review });
  const all = await Array.fromAsync(reviews.list(), ({ value }) => value);
  await closePorts(ports);
  return all.sort((a, b) => a.createdAt.localeCompare(b.createdAt));
}
