import { randomUUID } from 'node:crypto';
import type { Bus } from '@precedent/bus';
import {
  CloseChange,
  OpenPatchChange,
  OpenScopedPatch,
  PATIENTLY,
  slicesOf,
  StorePatchPart,
  type ChangeRef,
  type OverlaidPatch,
  type Scope,
} from '@precedent/contracts';
import { preparePatch } from './prepare-patch.js';

/** Hands a patch to the gateway. It is redacted here, so that its secrets never reach the bus. */
export async function sendPatch(
  bus: Pick<Bus, 'request'>,
  bytes: Uint8Array,
  repo?: string,
): Promise<ChangeRef> {
  return sendPreparedPatch(bus, await preparePatch(bytes), { repo });
}

/** Give a `patchId` of your own where the call may be repeated, so that it leaves one patch behind. */
export async function sendPreparedPatch(
  bus: Pick<Bus, 'request'>,
  patch: OverlaidPatch,
  { repo, scope, patchId = randomUUID() }: { repo?: string; scope?: Scope; patchId?: string } = {},
): Promise<ChangeRef> {
  const slices = slicesOf(JSON.stringify(patch));
  let parts = 0;
  try {
    for (const text of slices) {
      await bus.request(StorePatchPart, { patchId, index: parts, text });
      parts++;
    }
    // The scope's repository may have to be cloned.
    return await (scope === undefined
      ? bus.request(OpenPatchChange, { patchId, parts, repo }, PATIENTLY)
      : bus.request(OpenScopedPatch, { patchId, parts, repo, scope }, PATIENTLY));
  } catch (error) {
    // The caller gets no reference with which to drop what was stored. The first error is the one to report.
    if (parts > 0)
      await Promise.allSettled([bus.request(CloseChange, { change: { kind: 'patch', patchId } })]);
    throw error;
  }
}
