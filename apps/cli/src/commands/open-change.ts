import type { Bus } from '@precedent/bus';
import { bareUrl, sendPatch } from '@precedent/change';
import { OpenGitChange, OpenPullChange, PATIENTLY, type OutputOf } from '@precedent/contracts';
import { givenScope, type Context } from '../context.js';
import type { ReviewOptions } from './review-options.js';

type Opened = OutputOf<typeof OpenPullChange>;

export async function openLocal(
  context: Context,
  bus: Bus,
  patch: Uint8Array | undefined,
  options: ReviewOptions,
): Promise<Opened> {
  const { repo = '.', base, head } = options;
  const { scope, repository } = await context.locate(bus, options);
  const change = patch
    ? await sendPatch(bus, patch, repository?.root)
    : await bus.request(OpenGitChange, { dir: context.resolve(repo), base, head });
  return { scope, change };
}

export async function openPull(
  context: Context,
  bus: Bus,
  url: string,
  options: ReviewOptions,
): Promise<Opened> {
  const given = givenScope(options);
  const { change, scope } = await bus.request(OpenPullChange, { url: bareUrl(url) }, PATIENTLY);
  return { change, scope: given ?? scope };
}
