import type { DynamicModule, INestApplication } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import type { RequestListener } from 'node:http';
import { ExpressAdapter } from '@nestjs/platform-express';
import { nestLogger } from '../nest.logger.js';
import type { Listener } from './listener.js';

/** A Nest application with no port of its own. It parses no body, since a signature covers the raw bytes. */
export async function createHttpApp(
  root: DynamicModule,
  prefixes: readonly string[],
  listener: Listener,
): Promise<INestApplication> {
  const adapter = new ExpressAdapter();
  adapter.disable('x-powered-by');
  const options = { logger: nestLogger, abortOnError: false, bodyParser: false };
  // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- Nest declares its plain options as a class.
  const app = await NestFactory.create(root, adapter, options);
  for (const prefix of prefixes) listener.mount(prefix, adapter.getInstance<RequestListener>());
  return app;
}
