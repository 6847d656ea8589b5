import { runService } from '@precedent/service';
import { reviewCache } from './index.js';

await runService(reviewCache);
