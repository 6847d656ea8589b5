import { runService } from '@precedent/service';
import { webConsole } from './index.js';

await runService(webConsole());
