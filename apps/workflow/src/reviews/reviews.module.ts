import { Module } from '@nestjs/common';
import { ReviewStarter } from './review-starter.service.js';
import { ReviewsController } from './reviews.controller.js';

@Module({ controllers: [ReviewsController], providers: [ReviewStarter], exports: [ReviewStarter] })
export class ReviewsModule {}
