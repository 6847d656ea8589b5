import { Module } from '@nestjs/common';
import { ChecksModule } from './checks/checks.module.js';
import { HistoryModule } from './history/history.module.js';
import { ImpactModule } from './impact/impact.module.js';

@Module({ imports: [ImpactModule, HistoryModule, ChecksModule] })
export class GraphModule {}
