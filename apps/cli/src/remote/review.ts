import type { ReviewSource } from '@precedent/api';
import type { Bus } from '@precedent/bus';
import { preparePatch } from '@precedent/change';
import { PrecedentError, type Review } from '@precedent/contracts';
import { openLocal } from '../commands/open-change.js';
import type { ReviewOptions } from '../commands/review.js';
import { givenScope, type Context } from '../context.js';
import { ApiClient } from './client.js';
import { LocalGateway } from './local-gateway.js';
import { prepareChange } from './prepare-change.js';

/** Has the server review a change, and shows its stages meanwhile. */
export async function reviewRemotely(
  context: Context,
  url: string | undefined,
  patch: Uint8Array | undefined,
  options: ReviewOptions,
): Promise<Review> {
  const api = new ApiClient(context.settings.remote);
  const started = await api.call('POST /reviews', {
    from: url === undefined ? await readHere(context, api, patch, options) : pullAt(url, options),
    depth:
      options.depth ?? (context.process.env.PRECEDENT_DEPTH?.trim() ? context.settings.depth : undefined),
    useModel: options.model,
    useMemory: options.memory,
    useCache: options.cache,
  });

  const shown = new Set<string>();
  const end = await api.follow('GET /reviews/{id}/events', started, (event) => {
    if (event.type !== 'stage') return true;
    if (!shown.has(event.detail)) context.terminal.progress(event.detail);
    shown.add(event.detail);
    return false;
  });
  if (end.type === 'failed') throw new PrecedentError('internal', end.message);
  return api.call('GET /reviews/{id}', started);
}

function pullAt(url: string, options: ReviewOptions): ReviewSource {
  // Credentials and queries name nothing here, and must not leave this machine.
  const { origin = '', pathname = '' } = URL.parse(url.trim()) ?? {};
  return { kind: 'pull', url: origin + pathname, scope: givenScope(options) };
}

/** Secrets are redacted and ignored files left out here, so neither leaves this machine. */
async function readHere(
  context: Context,
  api: ApiClient,
  patch: Uint8Array | undefined,
  options: ReviewOptions,
): Promise<ReviewSource> {
  await using gateway = new LocalGateway(context);
  const bus: Bus = await gateway.bus();
  const { scope, repository } = await context.locate(bus, options);
  // With no config of its own, the patch gets that of the scope's repository on the server.
  if (patch && !repository) return { kind: 'prepared', scope, patch: await preparePatch(patch) };
  return await prepareChange(bus, api, await openLocal(context, bus, patch, options));
}
