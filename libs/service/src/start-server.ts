import type { Settings } from '@precedent/config';
import type { Listener, ListenOn } from './http/listener.js';
import { closePorts, openPorts, type Ports } from './ports.js';
import { startServices, type ServiceDefinition } from './start-service.js';

const DEFAULT_PORT = 8080;
const LOOPBACK = '127.0.0.1';

export interface RunningServer {
  readonly ports: Ports;
  /** Undefined when it does not listen. */
  readonly http: Listener['bound'] | undefined;
  /** Stops intake, finishes what is being handled, and closes the ports. */
  close(): Promise<void>;
}

/** Starts long-running services. They listen for HTTP if one has routes or a port is given. */
export async function startServer(
  definitions: readonly ServiceDefinition[],
  settings: Settings,
  listenOn: Partial<ListenOn> = {},
): Promise<RunningServer> {
  const hasRoutes = definitions.some(({ routes }) => routes);
  const port = listenOn.port ?? settings.server.port ?? (hasRoutes ? DEFAULT_PORT : undefined);
  const address = listenOn.address ?? settings.server.address ?? LOOPBACK;

  // What is added last is undone first.
  await using starting = new AsyncDisposableStack();
  const ports = starting.adopt(await openPorts(settings), closePorts);
  // Before the services, so that a busy port costs no event an attempt.
  const listener = port === undefined ? undefined : await openListener({ port, address }, ports);
  starting.defer(() => listener?.close());
  starting.adopt(await startServices(definitions, ports, listener), (services) => services.close());
  starting.defer(() => listener?.drain());
  listener?.serve();
  const running = starting.move();
  return { ports, http: listener?.bound, close: () => running.disposeAsync() };
}

async function openListener(on: ListenOn, ports: Ports): Promise<Listener> {
  return (await import('./http/listener.js')).Listener.open(on, ports);
}
