import { runService } from '@precedent/service';
import { ingest } from './index.js';

await runService(ingest);
