import { openEmbeddedBus, openNatsBus, type Bus } from '@precedent/bus';
import type { Settings } from '@precedent/config';
import { hasCode, PrecedentError, SUBJECTS, type RequestSubject } from '@precedent/contracts';

/** Fails if services are using the store. Until `held` ends, none can start on a data folder. */
export async function keepServersOut({ home, natsUrl }: Settings, held: AsyncDisposableStack): Promise<void> {
  const bus = held.adopt(natsUrl ? await openNatsBus(natsUrl) : openEmbeddedBus(home), (open) =>
    open.close(),
  );
  const running = natsUrl ? await servicesAnswering(bus) : [];
  if (running.length === 0) return;
  throw new PrecedentError(
    'conflict',
    `Precedent is running on this NATS (${running.join(', ')}). Stop every service, then restore.`,
  );
}

/** Sends each service a request that is not valid: the refusal shows that it is there, and no handler runs. */
async function servicesAnswering(bus: Bus): Promise<string[]> {
  const probes = new Map<string, RequestSubject>();
  for (const subject of SUBJECTS) {
    const [, , service = ''] = subject.name.split('.');
    if (subject.kind === 'request' && !subject.input.safeParse(null).success) probes.set(service, subject);
  }
  const answers = await Promise.all(
    [...probes].map(([service, subject]) =>
      bus.request(subject, null).then(
        () => [service],
        (error: unknown) => (hasCode(error, 'unavailable') ? [] : [service]),
      ),
    ),
  );
  return answers.flat().sort();
}
