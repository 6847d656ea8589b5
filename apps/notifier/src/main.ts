import { runService } from '@precedent/service';
import { notifier } from './index.js';

await runService(notifier);
