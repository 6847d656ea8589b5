import 'reflect-metadata';
import type { INestApplicationContext, INestMicroservice, Type } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import type { MicroserviceOptions } from '@nestjs/microservices';
import { BusServer, RethrowFilter } from '@precedent/bus';
import type { RecordKind } from '@precedent/records';
import type { Listener } from './http/listener.js';
import { nestLogger } from './nest.logger.js';
import type { Ports } from './ports.js';
import { PortsModule } from './ports.module.js';

export interface ServiceDefinition {
  /** Replicas share requests and events by this name, so it must not change. */
  readonly name: string;
  readonly module: Type;
  /** Path prefixes, such as `/webhooks`, that its HTTP controllers answer. */
  readonly routes?: readonly string[];
  /** Services without which its events can do nothing. While one is not running, they wait and spend no attempt. */
  readonly waitsFor?: readonly string[];
  /** The kinds of record that backup and restore must know of. Any other is copied as it is. */
  readonly recordKinds?: readonly RecordKind<unknown>[];
}

export interface RunningService {
  /** Waits for what is being handled, then runs Nest's shutdown hooks. The ports stay open. */
  close(): Promise<void>;
}

/** Resolves once the service is answering. */
export function startService(definition: ServiceDefinition, ports: Ports): Promise<RunningService> {
  return startServices([definition], ports);
}

/**
 * Services that share a set of ports. An event's handler may ask any of them, so all answer requests
 * before the first event is taken and until the last one is finished.
 */
export async function startServices(
  definitions: readonly ServiceDefinition[],
  ports: Ports,
  listener?: Listener,
): Promise<RunningService> {
  await using starting = new AsyncDisposableStack();
  const servers: BusServer[] = [];
  for (const definition of definitions) {
    const server = new BusServer(definition.name, ports.bus, definition.waitsFor);
    const { app, handlers } = await createApp(definition, server, ports, listener);
    starting.defer(() => server.close().finally(() => app.close()));
    handlers.useGlobalFilters(new RethrowFilter());
    await app.init();
    await handlers.listen();
    servers.push(server);
  }
  starting.defer(async () => {
    await Promise.all(servers.map((server) => server.finishEvents()));
  });
  for (const server of servers) await server.takeEvents();
  const running = starting.move();
  return { close: () => running.disposeAsync() };
}

async function createApp(
  { name, module, routes }: ServiceDefinition,
  strategy: BusServer,
  ports: Ports,
  listener: Listener | undefined,
): Promise<{ app: INestApplicationContext; handlers: INestMicroservice }> {
  const root = PortsModule.around(module, ports);
  if (!routes) {
    const app = await NestFactory.createMicroservice<MicroserviceOptions>(
      root,
      // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- Nest declares its plain options as a class.
      { strategy, logger: nestLogger, abortOnError: false },
    );
    return { app, handlers: app };
  }
  if (!listener) throw new Error(`The ${name} service has HTTP routes, so it needs a listener.`);
  // Loaded late, so that a one-shot command does not pay for it.
  const { createHttpApp } = await import('./http/http-app.js');
  const app = await createHttpApp(root, routes, listener);
  const handlers = app.connectMicroservice<MicroserviceOptions>({ strategy }, { deferInitialization: true });
  return { app, handlers };
}
