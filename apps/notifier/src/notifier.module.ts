import { Module } from '@nestjs/common';
import { Answers } from './conversation/answers.service.js';
import { Conversation } from './conversation/conversation.service.js';
import { Verdicts } from './conversation/verdicts.service.js';
import { Inbox } from './inbox.service.js';
import { NotifierController } from './notifier.controller.js';
import { Jobs } from './reviews/jobs.store.js';
import { Pushes } from './reviews/pushes.service.js';
import { Summaries } from './reviews/summaries.service.js';
import { Summons } from './reviews/summons.service.js';
import { SlackGuard } from './slack/slack.guard.js';
import { Debts } from './threads/debts.service.js';
import { Posts } from './threads/posts.service.js';
import { Threads } from './threads/threads.store.js';
import { Watchdog } from './watchdog.service.js';

@Module({
  controllers: [NotifierController],
  providers: [
    Inbox,
    Summons,
    Summaries,
    Pushes,
    Jobs,
    Conversation,
    Answers,
    Verdicts,
    Threads,
    Posts,
    Debts,
    SlackGuard,
    Watchdog,
  ],
})
export class NotifierModule {}
