import { Module } from '@nestjs/common';
import { MemoryWorkflowModule } from './memory/memory-workflow.module.js';
import { ReviewsModule } from './reviews/reviews.module.js';

@Module({ imports: [MemoryWorkflowModule, ReviewsModule] })
export class WorkflowModule {}
