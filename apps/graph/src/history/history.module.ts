import { Module } from '@nestjs/common';
import { CommitMemories } from './commit-memories.service.js';
import { HistoryChecker } from './history-checker.service.js';
import { HistoryController } from './history.controller.js';
import { MinedHistoryStore } from './mined-history.store.js';
import { Miner } from './mining/miner.service.js';
import { TrendReader } from './trends/trend-reader.service.js';

@Module({
  controllers: [HistoryController],
  providers: [HistoryChecker, MinedHistoryStore, CommitMemories, Miner, TrendReader],
})
export class HistoryModule {}
