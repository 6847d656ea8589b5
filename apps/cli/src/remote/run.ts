import type { Bus } from '@precedent/bus';
import type { Settings } from '@precedent/config';
import { ApiClient } from './client.js';
import { LocalGateway, type RunningCommand } from './local-gateway.js';
import { onlyLocally } from './refusals.js';
import { RemoteBus } from './remote-bus.js';

/** Runs a command against the server that PRECEDENT_URL names. The data folder is never opened. */
export async function runRemotely<T>(
  context: RunningCommand & { readonly settings: Settings },
  name: string,
  work: (bus: Bus) => Promise<T>,
): Promise<T> {
  // It would fill the team's memory and figures with its own material.
  if (name.startsWith('eval')) throw onlyLocally('Evaluation');
  const api = new ApiClient(context.settings.remote);
  await using gateway = new LocalGateway(context);
  return await work(new RemoteBus(api, gateway));
}
