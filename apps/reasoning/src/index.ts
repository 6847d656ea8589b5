import type { ServiceDefinition } from '@precedent/service';
import { CACHE_EPOCHS } from './erasure/cache-epoch.service.js';
import { REVIEWS_UNDER_WAY } from './erasure/eraser.service.js';
import { RECORDED_CALLS } from './model/recorded-calls.store.js';
import { ReasoningModule } from './reasoning.module.js';
import { OUTAGES } from './review/review.service.js';
import { ANSWERS } from './stored-reviews/answers.store.js';
import { REVIEW_INDEX } from './stored-reviews/reviews.store.js';

export { pruneReviews, pruneUnfinished } from './retention/prune-reviews.js';

export const reasoning: ServiceDefinition = {
  name: 'reasoning',
  module: ReasoningModule,
  recordKinds: [RECORDED_CALLS, ANSWERS, OUTAGES, REVIEWS_UNDER_WAY, REVIEW_INDEX, CACHE_EPOCHS],
};
