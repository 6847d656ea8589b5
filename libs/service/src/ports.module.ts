import { Module, type DynamicModule, type Type } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import { Settings } from '@precedent/config';
import { Records } from '@precedent/records';
import type { Ports } from './ports.js';

/** The root of every service: it makes the ports injectable everywhere, by their class. */
@Module({})
export class PortsModule {
  static around(service: Type, { settings, bus, records }: Ports): DynamicModule {
    return {
      module: PortsModule,
      global: true,
      imports: [service],
      providers: [
        { provide: Settings, useValue: settings },
        { provide: Bus, useValue: bus },
        { provide: Records, useValue: records },
      ],
      exports: [Settings, Bus, Records],
    };
  }
}
