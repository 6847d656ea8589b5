import { Controller } from '@nestjs/common';
import { EventPattern, MessagePattern, Payload } from '@nestjs/microservices';
import { Bus } from '@precedent/bus';
import {
  LocateHostedRepository,
  LocatePull,
  OpenPullChange,
  PublishReview,
  PullChanged,
  ReviewCompleted,
  type InputOf,
  type OutputOf,
} from '@precedent/contracts';
import { log } from '@precedent/telemetry';
import { Hosts } from '../hosts/hosts.service.js';
import { Visibility } from '../learning/visibility.service.js';
import { Publisher } from '../posting/publisher.service.js';
import { PullChanges } from './pull-changes.service.js';
import { Reconciler } from './reconciler.service.js';

@Controller()
export class PullsController {
  constructor(
    private readonly bus: Bus,
    private readonly hosts: Hosts,
    private readonly changes: PullChanges,
    private readonly visibility: Visibility,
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
    const ref = this.hosts.pullAt(url);
    const scope = this.hosts.scopeOf(ref);
    const pull = await (await this.hosts.of(ref)).pull(ref);
    await this.visibility.tell(scope, pull);
    return { change: await this.changes.pin(ref, pull), scope };
  }

  @MessagePattern(LocatePull.name)
  locatePull(@Payload() { url }: InputOf<typeof LocatePull>): OutputOf<typeof LocatePull> {
    const pull = this.hosts.pullAt(url);
    return { pull, scope: this.hosts.scopeOf(pull) };
  }

  @MessagePattern(LocateHostedRepository.name)
  locate(
    @Payload() { address }: InputOf<typeof LocateHostedRepository>,
  ): OutputOf<typeof LocateHostedRepository> {
    const repository = this.hosts.repositoryAt(address);
    return { repository, scope: this.hosts.scopeOf(repository) };
  }
}
