import { Controller } from '@nestjs/common';
import { EventPattern, MessagePattern, Payload } from '@nestjs/microservices';
import { Bus } from '@precedent/bus';
import {
  ConfigureScope,
  OpenPullChange,
  PATIENTLY,
  PinPullAtUrl,
  PublishReview,
  PullChanged,
  ReviewCompleted,
  type InputOf,
  type OutputOf,
} from '@precedent/contracts';
import { log } from '@precedent/telemetry';
import { Publisher } from './publisher.service.js';
import { Reconciler } from './reconciler.service.js';

@Controller()
export class PullsController {
  constructor(
    private readonly bus: Bus,
    private readonly reconciler: Reconciler,
    private readonly publisher: Publisher,
  ) {}

  @EventPattern<unknown>(PullChanged.name)
  changed(@Payload() event: InputOf<typeof PullChanged>): Promise<void> {
    return this.reconciler.reconcile(event);
  }

  @EventPattern<unknown>(ReviewCompleted.name)
  async completed(@Payload() { reviewId, post }: InputOf<typeof ReviewCompleted>): Promise<void> {
    if (!post) return;
    const result = await this.publisher.publish({ reviewId, withoutModel: false });
    log.info(
      { reviewId, ...result, standings: undefined },
      'skipped' in result ? 'A review was not posted' : 'A review was posted',
    );
    // A fix is a verdict, which the next look records.
    if ('fixed' in result && result.fixed > 0) {
      await this.bus.publish(
        PullChanged,
        { pull: result.pull, noticedAt: new Date().toISOString() },
        reviewId,
      );
    }
  }

  @MessagePattern(PublishReview.name)
  publish(@Payload() input: InputOf<typeof PublishReview>): Promise<OutputOf<typeof PublishReview>> {
    return this.publisher.publish(input);
  }

  @MessagePattern(OpenPullChange.name)
  async open(@Payload() { url }: InputOf<typeof OpenPullChange>): Promise<OutputOf<typeof OpenPullChange>> {
    const { change, scope, visibility } = await this.bus.request(PinPullAtUrl, { url }, PATIENTLY);
    // Who may hear a shared memory depends on this, so memory is told before each review.
    await this.bus.request(ConfigureScope, { scope, visibility });
    return { change, scope };
  }
}
