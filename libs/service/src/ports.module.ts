import { Module, type DynamicModule, type Type } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import { Cache } from '@precedent/cache';
import { Settings } from '@precedent/config';
import { Records } from '@precedent/records';
import type { Ports } from './ports.js';
import { Runtime } from './runtime.js';

/** The root of every service: it makes the ports injectable everywhere, by their class. */
@Module({})
export class PortsModule {
  static around(service: Type, { settings, runtime, bus, records, cache }: Ports): DynamicModule {
    return {
      module: PortsModule,
      global: true,
      imports: [service],
      providers: [
        { provide: Settings, useValue: settings },
        { provide: Bus, useValue: bus },
        { provide: Records, useValue: records },
        { provide: Cache, useValue: cache },
        { provide: Runtime, useValue: runtime },
      ],
      exports: [Settings, Bus, Records, Cache, Runtime],
    };
  }
}
