import { Module } from '@nestjs/common';
import { FactStore } from '../imports/facts.store.js';
import { Indexer } from '../imports/indexer.service.js';
import { DefinitionsController } from './definitions.controller.js';
import { ImpactCache } from './impact-cache.service.js';
import { ImpactController } from './impact.controller.js';
import { NeighboursController } from './neighbours.controller.js';

@Module({
  controllers: [DefinitionsController, ImpactController, NeighboursController],
  providers: [ImpactCache, Indexer, FactStore],
})
export class ImpactModule {}
