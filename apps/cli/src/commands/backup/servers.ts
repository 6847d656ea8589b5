import { openEmbeddedBus, openNatsBus } from '@precedent/bus';
import type { Settings } from '@precedent/config';
import { GetModel, hasCode, ListMemoryScopes, PrecedentError } from '@precedent/contracts';

/** Fails if services are using the store. Until `held` ends, none can start on a data folder. */
export async function keepServersOut({ home, natsUrl }: Settings, held: AsyncDisposableStack): Promise<void> {
  const bus = held.adopt(natsUrl ? await openNatsBus(natsUrl) : openEmbeddedBus(home), (open) =>
    open.close(),
  );
  if (!natsUrl) return;
  const asked = await Promise.allSettled([bus.request(GetModel, {}), bus.request(ListMemoryScopes, {})]);
  if (asked.every((one) => one.status === 'rejected' && hasCode(one.reason, 'unavailable'))) return;
  throw new PrecedentError(
    'conflict',
    'Precedent is running on this NATS. Stop every service, then restore.',
  );
}
