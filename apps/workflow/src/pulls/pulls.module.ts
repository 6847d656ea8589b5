import { Module } from '@nestjs/common';
import { Conversation } from '../conversation/conversation.service.js';
import { Outcomes } from '../conversation/outcomes.service.js';
import { RepliesController } from '../conversation/replies.controller.js';
import { Verdicts } from '../conversation/verdicts.service.js';
import { Backfill } from '../learning/backfill.service.js';
import { DailyBudget } from '../learning/daily-budget.service.js';
import { DistillingController } from '../learning/distilling.controller.js';
import { Distilling } from '../learning/distilling.service.js';
import { Documents } from '../learning/documents.service.js';
import { Learner } from '../learning/learner.service.js';
import { LearningRuns } from '../learning/learning-runs.store.js';
import { LearningController } from '../learning/learning.controller.js';
import { MiningController } from '../learning/mining.controller.js';
import { RemarksController } from '../learning/remarks.controller.js';
import { RemarkStore } from '../learning/remarks.store.js';
import { ThreadKeeper } from '../learning/thread-keeper.service.js';
import { MemoryWorkflowModule } from '../memory/memory-workflow.module.js';
import { RepositoriesController } from '../repositories/repositories.controller.js';
import { ReviewsModule } from '../reviews/reviews.module.js';
import { Sweep } from '../sweep/sweep.service.js';
import { Watchlist } from '../repositories/watchlist.store.js';
import { Hindsight } from './hindsight.service.js';
import { Publisher } from './publisher.service.js';
import { PullStates } from './pull-state.store.js';
import { PullsController } from './pulls.controller.js';
import { Reconciler } from './reconciler.service.js';

/** Follows pull requests, and learns from them and their repositories. */
@Module({
  imports: [MemoryWorkflowModule, ReviewsModule],
  controllers: [
    DistillingController,
    LearningController,
    MiningController,
    PullsController,
    RemarksController,
    RepliesController,
    RepositoriesController,
  ],
  providers: [
    Backfill,
    Conversation,
    DailyBudget,
    Distilling,
    Documents,
    Hindsight,
    Learner,
    LearningRuns,
    Outcomes,
    Publisher,
    PullStates,
    Reconciler,
    RemarkStore,
    Sweep,
    ThreadKeeper,
    Verdicts,
    Watchlist,
  ],
})
export class PullsModule {}
