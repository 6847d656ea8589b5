import { EventAbandoned, type Bus } from '@precedent/bus';
import {
  GetReview,
  PATIENTLY,
  ReviewProgressed,
  StartReview,
  type Review,
  type SentTo,
} from '@precedent/contracts';

interface Watcher {
  readonly progress?: (detail: string) => void;
  /** The error to throw when the bus gives up on the review. */
  readonly brokeOff: (cause: string) => Error;
}

/** Starts a review and waits for it. It relies on signals, so the services must be in this process. */
export async function requestReview(
  bus: Bus,
  request: SentTo<typeof StartReview>,
  { progress, brokeOff }: Watcher,
): Promise<Review> {
  const { reviewId } = request;
  const { promise: outcome, resolve } = Promise.withResolvers<string | undefined>();
  const subscriptions = [
    await bus.listen(ReviewProgressed, (heard) => {
      if (heard.reviewId !== reviewId) return;
      if (heard.stage === 'done') resolve(undefined);
      else progress?.(heard.detail);
    }),
    await bus.listen(EventAbandoned, ({ payload, message }) => {
      if (payload.includes(reviewId)) resolve(message);
    }),
  ];
  try {
    await bus.request(StartReview, request, PATIENTLY);
    const failure = await outcome;
    if (failure !== undefined) throw brokeOff(failure);
    return await bus.request(GetReview, { reviewId });
  } finally {
    await Promise.all(subscriptions.map((subscription) => subscription.close()));
  }
}
