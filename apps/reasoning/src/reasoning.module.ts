import { Module } from '@nestjs/common';
import { Eraser } from './erasure/eraser.service.js';
import { ErasureController } from './erasure/erasure.controller.js';
import { EvaluationController } from './evaluation/evaluation.controller.js';
import { Flags } from './graph/rule-breaches.service.js';
import { HistoryController } from './stored-reviews/stored-reviews.controller.js';
import { ReviewedChanges } from './stored-reviews/reviewed-changes.store.js';
import { ReviewStore } from './stored-reviews/reviews.store.js';
import { FindingStore } from './identity/findings.store.js';
import { MovingController } from './identity/moving.controller.js';
import { ModelService } from './model/model.service.js';
import { RecordedCalls } from './model/recorded-calls.store.js';
import { ReasoningController } from './reasoning.controller.js';
import { ReflectionController } from './learning/learning.controller.js';
import { AnswerStore } from './stored-reviews/answers.store.js';
import { RepliesController } from './replies/replies.controller.js';
import { Retention } from './retention/retention.service.js';
import { CacheEpoch } from './cache/epoch.service.js';
import { ThriftyReader } from './cache/cached-pass.js';
import { Judge } from './screening/judge.js';
import { ReviewPipeline } from './review/review.pipeline.js';
import { ReviewService } from './review/review.service.js';
import { RulingStore } from './screening/rulings.store.js';
import { Screener } from './screening/screening.service.js';

@Module({
  controllers: [
    ReasoningController,
    HistoryController,
    ErasureController,
    EvaluationController,
    MovingController,
    ReflectionController,
    RepliesController,
  ],
  providers: [
    ReviewService,
    ReviewPipeline,
    ReviewStore,
    ReviewedChanges,
    ThriftyReader,
    CacheEpoch,
    Eraser,
    Screener,
    Judge,
    RulingStore,
    Flags,
    FindingStore,
    ModelService,
    RecordedCalls,
    AnswerStore,
    Retention,
  ],
})
export class ReasoningModule {}
