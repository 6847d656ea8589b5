import type { ServiceDefinition } from '@precedent/service';
import { IngestModule } from './ingest.module.js';

export const ingest: ServiceDefinition = { name: 'ingest', module: IngestModule, routes: ['/webhooks'] };
