import 'reflect-metadata';
import type { Type } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import type { MicroserviceOptions } from '@nestjs/microservices';
import { BusServer, RethrowFilter } from '@precedent/bus';
import { nestLogger } from './nest.logger.js';
import type { Ports } from './ports.js';
import { PortsModule } from './ports.module.js';

export interface ServiceDefinition {
  /** Replicas share requests and events by this name, so it must not change. */
  readonly name: string;
  readonly module: Type;
}

export interface RunningService {
  /** Waits for what is being handled, then runs Nest's shutdown hooks. The ports stay open. */
  close(): Promise<void>;
}

/** Resolves once the service is answering. Several services may share one set of ports. */
export async function startService(definition: ServiceDefinition, ports: Ports): Promise<RunningService> {
  const server = new BusServer(definition.name, ports.bus);
  const app = await NestFactory.createMicroservice<MicroserviceOptions>(
    PortsModule.around(definition.module, ports),
    // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- Nest declares its plain options as a class.
    { strategy: server, logger: nestLogger, abortOnError: false },
  );
  app.useGlobalFilters(new RethrowFilter());
  try {
    await app.listen();
    await server.takeEvents();
  } catch (error) {
    await app.close();
    throw error;
  }
  return { close: () => app.close() };
}
