import { runService } from '@precedent/service';
import { gateway } from './index.js';

await runService(gateway);
