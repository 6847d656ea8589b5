import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { StartReview, type InputOf, type OutputOf } from '@precedent/contracts';
import { ReviewStarter } from './review-starter.service.js';

@Controller()
export class ReviewsController {
  constructor(private readonly starter: ReviewStarter) {}

  @MessagePattern(StartReview.name)
  async start(@Payload() request: InputOf<typeof StartReview>): Promise<OutputOf<typeof StartReview>> {
    await this.starter.start(request);
    return {};
  }
}
