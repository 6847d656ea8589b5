import { Module } from '@nestjs/common';
import { FindingStore } from './identity/findings.store.js';
import { ModelService } from './model/model.service.js';
import { RecordedCalls } from './model/recorded-calls.store.js';
import { ReasoningController } from './reasoning.controller.js';
import { ReviewPipeline } from './review/review.pipeline.js';
import { ReviewService } from './review/review.service.js';

@Module({
  controllers: [ReasoningController],
  providers: [ReviewService, ReviewPipeline, FindingStore, ModelService, RecordedCalls],
})
export class ReasoningModule {}
