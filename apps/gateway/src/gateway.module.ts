import { Module } from '@nestjs/common';
import { Changes } from './changes.service.js';
import { LocalChanges } from './local/local-changes.service.js';
import { OpeningController } from './opening.controller.js';
import { Patches } from './patch/patches.service.js';
import { ReadingController } from './reading.controller.js';

@Module({
  controllers: [OpeningController, ReadingController],
  providers: [Changes, LocalChanges, Patches],
})
export class GatewayModule {}
