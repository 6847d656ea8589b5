import type { Bus } from '@precedent/bus';
import type { Settings } from '@precedent/config';
import { gateway } from '@precedent/gateway';
import { memory } from '@precedent/memory';
import { reasoning } from '@precedent/reasoning';
import { closePorts, openPrivatePorts, startService } from '@precedent/service';
import { defaultLogLevel, inSpan, startTelemetry } from '@precedent/telemetry';

/** The same services that a cluster runs, for the length of one command and under one trace. */
export async function runLocally<T>(
  settings: Settings,
  name: string,
  work: (bus: Bus) => Promise<T>,
): Promise<T> {
  defaultLogLevel('silent');
  await using running = new AsyncDisposableStack();
  running.adopt(await startTelemetry('precedent'), (telemetry) => telemetry.stop());
  const ports = running.adopt(await openPrivatePorts(settings), closePorts);
  for (const definition of [gateway, memory, reasoning]) {
    running.adopt(await startService(definition, ports), (service) => service.close());
  }
  return await inSpan(`precedent ${name}`, {}, () => work(ports.bus));
}
