import { EventAbandoned, type Bus } from '@precedent/bus';
import { GetReview, ReviewProgressed, ReviewRequested, type Review, type SentTo } from '@precedent/contracts';

interface Watcher {
  readonly progress?: (detail: string) => void;
  /** The error to throw when the bus gives up on the review. */
  readonly brokeOff: (cause: string) => Error;
}

/** Asks for a review and waits for it. It goes by signals, so the services must be in this process. */
export async function requestReview(
  bus: Bus,
  request: SentTo<typeof ReviewRequested>,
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
  await bus.publish(ReviewRequested, request, reviewId);
  const failure = await outcome;
  await Promise.all(subscriptions.map((subscription) => subscription.close()));
  if (failure !== undefined) throw brokeOff(failure);
  return bus.request(GetReview, { reviewId });
}
