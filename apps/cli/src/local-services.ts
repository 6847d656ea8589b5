import type { Bus } from '@precedent/bus';
import type { Settings } from '@precedent/config';
import { gateway } from '@precedent/gateway';
import { graph } from '@precedent/graph';
import { memory } from '@precedent/memory';
import { reasoning } from '@precedent/reasoning';
import { reviewCache } from '@precedent/review-cache';
import { closePorts, openPrivatePorts, startServices } from '@precedent/service';
import { defaultLogLevel, inSpan, startTelemetry } from '@precedent/telemetry';
import { workflow } from '@precedent/workflow';

/** Every service but those that listen for HTTP, which only `serve` adds. */
export const LOCAL_SERVICES = [gateway, memory, graph, reviewCache, reasoning, workflow];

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
  running.adopt(await startServices(LOCAL_SERVICES, ports), (services) => services.close());
  return await inSpan(`precedent ${name}`, {}, () => work(ports.bus));
}
