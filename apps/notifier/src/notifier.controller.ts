import { Controller } from '@nestjs/common';
import { EventPattern, Payload } from '@nestjs/microservices';
import { Settings } from '@precedent/config';
import {
  ReviewCompleted,
  ReviewPublished,
  SlackHeard,
  SlackItemTaken,
  type InputOf,
} from '@precedent/contracts';
import { Inbox } from './inbox.service.js';
import { wasAskedInSlack } from './reviews/job.js';
import { PostedReviews } from './reviews/posted-reviews.service.js';
import { Summaries } from './reviews/summaries.service.js';

@Controller()
export class NotifierController {
  constructor(
    private readonly settings: Settings,
    private readonly inbox: Inbox,
    private readonly summaries: Summaries,
    private readonly postedReviews: PostedReviews,
  ) {}

  @EventPattern<unknown>(SlackHeard.name)
  heard(@Payload() { key }: InputOf<typeof SlackHeard>): Promise<void> {
    return this.inbox.take(key);
  }

  @EventPattern<unknown>(SlackItemTaken.name)
  taken(@Payload() { key }: InputOf<typeof SlackItemTaken>): Promise<void> {
    return this.inbox.handle(key);
  }

  @EventPattern<unknown>(ReviewCompleted.name)
  async completed(@Payload() { reviewId }: InputOf<typeof ReviewCompleted>): Promise<void> {
    if (wasAskedInSlack(reviewId)) await this.summaries.deliver(reviewId);
  }

  @EventPattern<unknown>(ReviewPublished.name)
  async published(@Payload() event: InputOf<typeof ReviewPublished>): Promise<void> {
    if (this.settings.slack.botToken) await this.postedReviews.show(event);
  }
}
