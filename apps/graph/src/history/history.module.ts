import { Module } from '@nestjs/common';
import { Historian } from './historian.service.js';
import { HistoryController } from './history.controller.js';
import { Ledgers } from './ledger.store.js';
import { Memories } from './memories.service.js';
import { Miner } from './mining/miner.service.js';
import { TrendReader } from './trends/trend-reader.service.js';

@Module({ controllers: [HistoryController], providers: [Historian, Ledgers, Memories, Miner, TrendReader] })
export class HistoryModule {}
