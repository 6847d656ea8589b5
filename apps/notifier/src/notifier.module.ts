import { Module } from '@nestjs/common';
import { Answers } from './conversation/answers.service.js';
import { Conversation } from './conversation/conversation.service.js';
import { Verdicts } from './conversation/verdicts.service.js';
import { Inbox } from './inbox.service.js';
import { NotifierController } from './notifier.controller.js';
import { PendingReplies } from './posts/pending-replies.service.js';
import { Posts } from './posts/posts.service.js';
import { Jobs } from './reviews/jobs.store.js';
import { PostedReviews } from './reviews/posted-reviews.service.js';
import { ReviewRequests } from './reviews/review-requests.service.js';
import { Summaries } from './reviews/summaries.service.js';
import { SlackGuard } from './slack/slack.guard.js';
import { Threads } from './slack/threads.store.js';
import { Watchdog } from './watchdog.service.js';

@Module({
  controllers: [NotifierController],
  providers: [
    Inbox,
    ReviewRequests,
    Summaries,
    PostedReviews,
    Jobs,
    Conversation,
    Answers,
    Verdicts,
    Threads,
    Posts,
    PendingReplies,
    SlackGuard,
    Watchdog,
  ],
})
export class NotifierModule {}
