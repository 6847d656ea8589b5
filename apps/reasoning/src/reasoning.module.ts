import { Module } from '@nestjs/common';
import { ReviewCache } from './cache/review-cache.service.js';
import { ConventionVerifier } from './conventions/convention-verifier.service.js';
import { WeighingStore } from './conventions/weighings.store.js';
import { CacheEpoch } from './erasure/cache-epoch.service.js';
import { Eraser } from './erasure/eraser.service.js';
import { ErasureController } from './erasure/erasure.controller.js';
import { EvaluationController } from './evaluation/evaluation.controller.js';
import { RuleBreaches } from './graph/rule-breaches.service.js';
import { FindingStore } from './identity/findings.store.js';
import { MovingController } from './identity/moving.controller.js';
import { LearningController } from './learning/learning.controller.js';
import { ModelService } from './model/model.service.js';
import { RecordedCalls } from './model/recorded-calls.store.js';
import { ContextReader } from './read/context-reader.service.js';
import { ReasoningController } from './reasoning.controller.js';
import { RemarksController } from './remarks/remarks.controller.js';
import { RepliesController } from './replies/replies.controller.js';
import { RetentionService } from './retention/retention.service.js';
import { ReviewPipeline } from './review/review.pipeline.js';
import { ReviewService } from './review/review.service.js';
import { Judge } from './screening/judge.js';
import { RulingStore } from './screening/rulings.store.js';
import { RulebookController } from './rulebook/rulebook.controller.js';
import { Screener } from './screening/screening.service.js';
import { AnswerStore } from './stored-reviews/answers.store.js';
import { ReviewedChanges } from './stored-reviews/reviewed-changes.store.js';
import { ReviewStore } from './stored-reviews/reviews.store.js';
import { StoredReviewsController } from './stored-reviews/stored-reviews.controller.js';

@Module({
  controllers: [
    ReasoningController,
    StoredReviewsController,
    ErasureController,
    EvaluationController,
    MovingController,
    LearningController,
    RemarksController,
    RepliesController,
    RulebookController,
  ],
  providers: [
    ReviewService,
    ReviewPipeline,
    ReviewStore,
    ReviewedChanges,
    ContextReader,
    ReviewCache,
    CacheEpoch,
    Eraser,
    Screener,
    Judge,
    RulingStore,
    ConventionVerifier,
    WeighingStore,
    RuleBreaches,
    FindingStore,
    ModelService,
    RecordedCalls,
    AnswerStore,
    RetentionService,
  ],
})
export class ReasoningModule {}
