import { runService } from '@precedent/service';
import { graph } from './index.js';

await runService(graph);
