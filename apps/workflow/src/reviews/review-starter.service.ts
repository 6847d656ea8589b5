import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import {
  PATIENTLY,
  PrecedentError,
  ReadChangeConfig,
  ReviewRequested,
  ReviewSuperseded,
  type SentTo,
  type StartReview,
} from '@precedent/contracts';

/** Every review starts here, whether a webhook, the console, Slack or a command asked for it. */
@Injectable()
export class ReviewStarter {
  constructor(private readonly bus: Bus) {}

  /** The caller has already decided that whoever asks may have this review. */
  async start({ checkConfig, supersedes, ...review }: SentTo<typeof StartReview>): Promise<void> {
    const { reviewId, change, post } = review;
    if (post && change.kind !== 'pull')
      throw new PrecedentError('invalid-input', 'Only a pull request can be posted to.');
    // A patch's config was read when the patch was opened.
    if (checkConfig && change.kind !== 'patch')
      await this.bus.request(ReadChangeConfig, { change }, PATIENTLY);

    await this.bus.publish(ReviewRequested, review, reviewId);
    if (supersedes !== undefined) this.bus.signal(ReviewSuperseded, { reviewId: supersedes });
  }
}
