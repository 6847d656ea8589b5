import { Controller } from '@nestjs/common';
import { EventPattern, MessagePattern, Payload } from '@nestjs/microservices';
import {
  DiagnoseReasoning,
  GetFinding,
  GetModel,
  PrecedentError,
  ReviewRequested,
  ReviewSuperseded,
  type Diagnosis,
  type InputOf,
  type OutputOf,
} from '@precedent/contracts';
import { FindingStore } from './identity/findings.store.js';
import { ModelService } from './model/model.service.js';
import { ReviewService } from './review/review.service.js';

@Controller()
export class ReasoningController {
  constructor(
    private readonly reviews: ReviewService,
    private readonly findings: FindingStore,
    private readonly models: ModelService,
  ) {}

  @EventPattern<unknown>(ReviewRequested.name)
  review(@Payload() request: InputOf<typeof ReviewRequested>): Promise<void> {
    return this.reviews.handle(request);
  }

  @EventPattern<unknown>(ReviewSuperseded.name)
  supersede(@Payload() { reviewId }: InputOf<typeof ReviewSuperseded>): void {
    this.reviews.supersede(reviewId);
  }

  @MessagePattern(GetModel.name)
  model(): OutputOf<typeof GetModel> {
    return { model: this.models.id };
  }

  @MessagePattern(GetFinding.name)
  async getFinding(
    @Payload() { findingId }: InputOf<typeof GetFinding>,
  ): Promise<OutputOf<typeof GetFinding>> {
    const finding = await this.findings.get(findingId);
    if (finding) return finding;
    const message = `No review has raised a finding ${JSON.stringify(findingId)}. Copy its id from a review.`;
    throw new PrecedentError('not-found', message);
  }

  @MessagePattern(DiagnoseReasoning.name)
  diagnose(): Promise<Diagnosis[]> {
    return this.models.diagnose();
  }
}
