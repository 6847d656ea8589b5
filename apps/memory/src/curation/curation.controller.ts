import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import {
  AddMemory,
  EditMemory,
  ForgetMemory,
  ImportMemories,
  ImportRow,
  RestoreMemory,
  RetireMemory,
  ShareMemory,
  type InputOf,
  type OutputOf,
} from '@precedent/contracts';
import { redactFields } from '@precedent/redaction';
import { ForgettingService } from '../forgetting/forgetting.service.js';
import { LifeCycle } from '../life-cycle/life-cycle.service.js';
import { RetainService } from '../retain/retain.service.js';
import { Sharing } from '../scopes/sharing.service.js';
import { MemoryStore } from '../store/memory.store.js';
import type { Revised } from '../store/memory.writer.js';
import { isVerdict } from '../verdicts/verdict-record.js';
import { VerdictService } from '../verdicts/verdict.service.js';

/** What people do to memories. Whoever calls has redacted already, but nothing is stored on trust. */
@Controller()
export class CurationController {
  constructor(
    private readonly retain: RetainService,
    private readonly lifeCycle: LifeCycle,
    private readonly sharing: Sharing,
    private readonly forgetting: ForgettingService,
    private readonly verdicts: VerdictService,
    private readonly store: MemoryStore,
  ) {}

  @MessagePattern(AddMemory.name)
  async add(@Payload() input: InputOf<typeof AddMemory>): Promise<Revised> {
    return this.retain.add(await redactFields(AddMemory.input, input));
  }

  @MessagePattern(ImportMemories.name)
  async import(@Payload() input: InputOf<typeof ImportMemories>): Promise<OutputOf<typeof ImportMemories>> {
    // Row by row, so that what is stored of one never depends on the others in its batch.
    const rows: ImportRow[] = [];
    for (const row of input.rows) rows.push(await redactFields(ImportRow, row));
    return this.retain.import({
      ...(await redactFields(ImportMemories.input, { ...input, rows: [] })),
      rows,
    });
  }

  @MessagePattern(EditMemory.name)
  async edit(@Payload() input: InputOf<typeof EditMemory>): Promise<Revised> {
    return this.lifeCycle.edit(await redactFields(EditMemory.input, input));
  }

  @MessagePattern(RetireMemory.name)
  async retire(@Payload() input: InputOf<typeof RetireMemory>): Promise<Revised> {
    const request = await redactFields(RetireMemory.input, input);
    const memory = await this.store.find(request.scope, request.id);
    return isVerdict(memory) ? this.verdicts.undo(memory, request) : this.lifeCycle.retire(request);
  }

  @MessagePattern(RestoreMemory.name)
  async restore(@Payload() input: InputOf<typeof RestoreMemory>): Promise<Revised> {
    const request = await redactFields(RestoreMemory.input, input);
    const memory = await this.store.find(request.scope, request.id);
    return isVerdict(memory) ? this.verdicts.redo(memory, request) : this.lifeCycle.restore(request);
  }

  @MessagePattern(ShareMemory.name)
  async share(@Payload() input: InputOf<typeof ShareMemory>): Promise<Revised> {
    return this.sharing.share(await redactFields(ShareMemory.input, input));
  }

  @MessagePattern(ForgetMemory.name)
  async forget(@Payload() input: InputOf<typeof ForgetMemory>): Promise<OutputOf<typeof ForgetMemory>> {
    const request = await redactFields(ForgetMemory.input, input);
    const memory = await this.store.find(request.scope, request.id);
    // What a verdict did must not outlast it.
    if (isVerdict(memory)) await this.verdicts.undo(memory, request);
    return this.forgetting.memory(request);
  }
}
