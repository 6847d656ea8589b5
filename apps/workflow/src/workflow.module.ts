import { Module } from '@nestjs/common';
import { MemoryWorkflowModule } from './memory/memory-workflow.module.js';
import { PullsModule } from './pulls/pulls.module.js';
import { ReviewsModule } from './reviews/reviews.module.js';

@Module({ imports: [MemoryWorkflowModule, PullsModule, ReviewsModule] })
export class WorkflowModule {}
