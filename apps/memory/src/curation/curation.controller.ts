import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import {
  AddMemory,
  ApproveLesson,
  DismissLesson,
  EditMemory,
  ImportRow,
  PrecedentError,
  SetMemoryStatus,
  ShareMemory,
  StoreRows,
  type InputOf,
  type OutputOf,
} from '@precedent/contracts';
import { redactFields } from '@precedent/redaction';
import { LifeCycleService } from '../life-cycle/life-cycle.service.js';
import { RetainService } from '../retain/retain.service.js';
import { scopeMistake } from '../scopes/scope-mistake.js';
import { SharingService } from '../scopes/sharing.service.js';
import { MemoryStore } from '../store/memory.store.js';
import { MovesStore } from '../store/moves.store.js';
import { isVerdict } from '../store/verdict-record.js';
import { VerdictService } from '../verdicts/verdict.service.js';
import type { Revised } from '../writing/memory.writer.js';

/** What people do to memories. Whoever calls has redacted already, but nothing is stored on trust. */
@Controller()
export class CurationController {
  constructor(
    private readonly retain: RetainService,
    private readonly lifeCycle: LifeCycleService,
    private readonly sharing: SharingService,
    private readonly verdicts: VerdictService,
    private readonly store: MemoryStore,
    private readonly moves: MovesStore,
  ) {}

  @MessagePattern(AddMemory.name)
  async add(@Payload() input: InputOf<typeof AddMemory>): Promise<Revised> {
    await this.refuseMistaken(input.scope);
    return this.retain.add(await redactFields(AddMemory.input, input));
  }

  @MessagePattern(StoreRows.name)
  async import(@Payload() input: InputOf<typeof StoreRows>): Promise<OutputOf<typeof StoreRows>> {
    if (!input.automatic) await this.refuseMistaken(input.scope);
    // Row by row, so that what is stored of one never depends on the others in its batch.
    const rows: ImportRow[] = [];
    for (const row of input.rows) rows.push(await redactFields(ImportRow, row));
    return this.retain.import({
      ...(await redactFields(StoreRows.input, { ...input, rows: [] })),
      rows,
    });
  }

  @MessagePattern(EditMemory.name)
  async edit(@Payload() input: InputOf<typeof EditMemory>): Promise<Revised> {
    return this.lifeCycle.edit(await redactFields(EditMemory.input, input));
  }

  @MessagePattern(SetMemoryStatus.name)
  async setStatus(@Payload() input: InputOf<typeof SetMemoryStatus>): Promise<Revised> {
    const change = await redactFields(SetMemoryStatus.input, input);
    const memory = await this.store.find(change.scope, change.id);
    if (change.status === 'retired')
      return isVerdict(memory) ? this.verdicts.undo(memory, change) : this.lifeCycle.retire(change);
    return isVerdict(memory) ? this.verdicts.redo(memory, change) : this.lifeCycle.restore(change);
  }

  @MessagePattern(ApproveLesson.name)
  async approve(@Payload() input: InputOf<typeof ApproveLesson>): Promise<Revised> {
    return this.lifeCycle.approve(await redactFields(ApproveLesson.input, input));
  }

  @MessagePattern(DismissLesson.name)
  async dismiss(@Payload() input: InputOf<typeof DismissLesson>): Promise<Revised> {
    return this.lifeCycle.dismiss(await redactFields(DismissLesson.input, input));
  }

  @MessagePattern(ShareMemory.name)
  async share(@Payload() input: InputOf<typeof ShareMemory>): Promise<Revised> {
    return this.sharing.share(await redactFields(ShareMemory.input, input));
  }

  /** A scope that some checkout has had is a repository's, whatever it looks like. */
  private async refuseMistaken(scope: string): Promise<void> {
    const mistake = scopeMistake(scope);
    if (mistake && !(await this.moves.wasNoted(scope))) throw new PrecedentError('invalid-input', mistake);
  }
}
