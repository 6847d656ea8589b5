import { runService } from '@precedent/service';
import { workflow } from './index.js';

await runService(workflow);
