import { runService } from '@precedent/service';
import { reasoning } from './index.js';

await runService(reasoning);
