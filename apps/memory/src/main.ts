import { runService } from '@precedent/service';
import { memory } from './index.js';

await runService(memory);
