import type { ServiceDefinition } from '@precedent/service';
import { ReasoningModule } from './reasoning.module.js';

export { pruneReviews, pruneUnfinished } from './retention/prune-reviews.js';

export const reasoning: ServiceDefinition = { name: 'reasoning', module: ReasoningModule };
