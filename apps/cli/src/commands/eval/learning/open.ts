import type { Bus } from '@precedent/bus';
import { sendPatch } from '@precedent/change';
import { PATIENTLY, PinPull, ReadPull, type ChangeRef, type PullRef } from '@precedent/contracts';
import { blaming, RowFailure } from '../harness/failure.js';
import type { LaterChange } from './team.js';

export async function openChange(bus: Bus, { source }: LaterChange): Promise<ChangeRef> {
  if ('kind' in source) return source;
  if ('patch' in source) return sendPatch(bus, Buffer.from(source.patch)).catch(blaming('no-diff'));
  if (source.commit === undefined)
    throw new RowFailure('missing-commit', 'The host does not say which commit was remarked on.');
  return openPull(bus, source.pull, source.commit).catch(blaming('host'));
}

/** A pull request's commits alone, up to `commit` or to its head. Its discussion holds the answers. */
export async function openPull(
  bus: Bus,
  ref: PullRef,
  commit?: string,
): Promise<Extract<ChangeRef, { kind: 'hosted' }>> {
  const { pull } = await bus.request(ReadPull, { ref }, PATIENTLY);
  const { base, head } = await bus.request(
    PinPull,
    { ref, pull: { ...pull, head: commit ?? pull.head } },
    PATIENTLY,
  );
  const { host, owner, name } = ref;
  return { kind: 'hosted', repository: { host, owner, name }, base, head };
}
