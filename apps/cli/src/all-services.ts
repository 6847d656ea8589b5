import { webConsole } from '@precedent/console';
import { ingest } from '@precedent/ingest';
import { notifier } from '@precedent/notifier';
import type { ServiceDefinition } from '@precedent/service';
import { LOCAL_SERVICES } from './local-services.js';

/** What `serve` runs. `isSample` is true for the demo. */
export function allServices(isSample?: boolean): ServiceDefinition[] {
  return [...LOCAL_SERVICES, ingest, notifier, webConsole({ isSample })];
}
