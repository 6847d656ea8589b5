import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import {
  AdoptCommittedMemory,
  CompareCommittedMemory,
  type InputOf,
  type MemoryRecord,
  type OutputOf,
} from '@precedent/contracts';
import { Records, type Collection, type RecordKind } from '@precedent/records';
import { z } from 'zod';
import { lostItsSource, restore, retire, SOURCE_DROPPED } from '../life-cycle/transitions.js';
import { MemoryWriter } from '../writing/memory.writer.js';
import { RetainService } from './retain.service.js';

const BY = '.precedent/memory.jsonl';

/** `ids` are the memories that the file brought, and may take away. The scope's own stay whatever it says. */
const Adopted = z.object({ version: z.string().optional(), asOf: z.number(), ids: z.array(z.string()) });
export type Adopted = z.infer<typeof Adopted>;
export const ADOPTED: RecordKind<Adopted> = { name: 'memory-committed', schema: Adopted };

@Controller()
export class CommittedMemoryController {
  private readonly adopted: Collection<Adopted>;

  constructor(
    private readonly retain: RetainService,
    private readonly writer: MemoryWriter,
    records: Records,
  ) {
    this.adopted = records.collection(ADOPTED);
  }

  @MessagePattern(CompareCommittedMemory.name)
  async compare(
    @Payload() { scope, version, asOf }: InputOf<typeof CompareCommittedMemory>,
  ): Promise<OutputOf<typeof CompareCommittedMemory>> {
    const before = await this.adopted.get([scope]);
    // A change that branched off long ago must not take the memory back to that day.
    const isNew = before?.version !== version && !(before && asOf < before.asOf);
    return { isNew, ids: isNew && before ? before.ids : [] };
  }

  @MessagePattern(AdoptCommittedMemory.name)
  async adopt(
    @Payload() { version, asOf, droppedIds, isComplete, ...batch }: InputOf<typeof AdoptCommittedMemory>,
  ): Promise<OutputOf<typeof AdoptCommittedMemory>> {
    const note = { by: BY, reason: 'The team committed it.' };
    const { stored, notices } = await this.retain.retain({ ...batch, automatic: true }, note);
    const ids = stored.map(({ id }) => id);
    const added = stored.flatMap(({ id, outcome }) => (outcome === 'added' ? id : []));
    const adopted = await this.adopted.update([batch.scope], (before) => ({
      version: isComplete ? version : 'partly read',
      asOf,
      ids: [...new Set([...(before?.ids ?? []), ...added])],
    }));
    const brought = new Set(adopted.ids);
    await this.writer.saveAll(batch.scope, [
      ...ids.filter((id) => brought.has(id)).map((id) => restore(id, note, wasDroppedFromFile)),
      ...droppedIds.map((id) => retire(id, { by: BY, reason: SOURCE_DROPPED })),
    ]);
    return { ids, notices };
  }
}

/** A row that the file itself gives as retired must stay so. */
function wasDroppedFromFile(memory: MemoryRecord): boolean {
  return lostItsSource(memory) && memory.history.at(-1)?.by === BY;
}
