import type { ReviewSource } from '@precedent/api';
import type { Bus } from '@precedent/bus';
import { bareUrl, preparePatch } from '@precedent/change';
import { PrecedentError, type Review } from '@precedent/contracts';
import { givenScope, type Context } from '../context.js';
import { ApiClient } from '../remote/client.js';
import { LocalGateway } from '../remote/local-gateway.js';
import { prepareChange } from '../remote/prepare-change.js';
import { openLocal } from './open-change.js';
import type { ReviewOptions } from './review-options.js';

/** Has the server review a change, and shows its stages meanwhile. */
export async function reviewRemotely(
  context: Context,
  url: string | undefined,
  patch: Uint8Array | undefined,
  options: ReviewOptions,
): Promise<Review> {
  const api = new ApiClient(context.settings.remote);
  const started = await api.call('POST /reviews', {
    from:
      url === undefined
        ? await readHere(context, api, patch, options)
        : { kind: 'pull', url: bareUrl(url), scope: givenScope(options) },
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
