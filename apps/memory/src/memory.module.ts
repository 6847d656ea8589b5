import { join } from 'node:path';
import { Module } from '@nestjs/common';
import { Settings } from '@precedent/config';
import { SearchIndex, SqliteIndex } from '@precedent/search-index';
import { CurationController } from './curation/curation.controller.js';
import { CurationService } from './curation/curation.service.js';
import { DiagnosisController } from './diagnosis.controller.js';
import { Embedder } from './embedding/embedder.service.js';
import { Indexer } from './indexing/indexer.service.js';
import { RecallController } from './recall/recall.controller.js';
import { RecallService } from './recall/recall.service.js';
import { SamenessService } from './sameness/sameness.service.js';
import { Ledger } from './store/ledger.store.js';
import { MemoryStore } from './store/memory.store.js';
import { MemoryWriter } from './store/memory.writer.js';
import { VerdictController } from './verdicts/verdict.controller.js';
import { VerdictService } from './verdicts/verdict.service.js';

@Module({
  controllers: [CurationController, DiagnosisController, RecallController, VerdictController],
  providers: [
    {
      provide: SearchIndex,
      inject: [Settings],
      useFactory: ({ home }: Settings) => new SqliteIndex(join(home, 'index')),
    },
    CurationService,
    Embedder,
    Indexer,
    Ledger,
    MemoryStore,
    MemoryWriter,
    RecallService,
    SamenessService,
    VerdictService,
  ],
})
export class MemoryModule {}
