import { Controller } from '@nestjs/common';
import { MessagePattern } from '@nestjs/microservices';
import { DiagnoseMemory, type Diagnosis } from '@precedent/contracts';
import { Embedder } from './embedding/embedder.service.js';
import { Indexer } from './indexing/indexer.service.js';

@Controller()
export class DiagnosisController {
  constructor(
    private readonly embedder: Embedder,
    private readonly indexer: Indexer,
  ) {}

  @MessagePattern(DiagnoseMemory.name)
  diagnose(): Promise<Diagnosis[]> {
    return Promise.all([this.indexer.diagnose(), this.embedder.diagnose()]);
  }
}
