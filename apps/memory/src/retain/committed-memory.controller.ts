import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { Bus } from '@precedent/bus';
import {
  AdoptCommittedMemory,
  inBatches,
  ReadCommittedMemory,
  type InputOf,
  type MemoryRecord,
  type OutputOf,
} from '@precedent/contracts';
import { Records, type Collection, type RecordKind } from '@precedent/records';
import { z } from 'zod';
import { lostItsSource, restore, retire, SOURCE_DROPPED } from '../life-cycle/transitions.js';
import { MemoryWriter } from '../store/memory.writer.js';
import { RetainService } from './retain.service.js';

const ROWS_PER_BATCH = 100;
const BY = '.precedent/memory.jsonl';

/** `ids` are the memories that the file brought, and may take away. The scope's own stay whatever it says. */
const Adopted = z.object({ version: z.string().optional(), asOf: z.number(), ids: z.array(z.string()) });
export type Adopted = z.infer<typeof Adopted>;
export const ADOPTED: RecordKind<Adopted> = { name: 'memory-committed', schema: Adopted };

@Controller()
export class CommittedMemoryController {
  private readonly adopted: Collection<Adopted>;

  constructor(
    private readonly bus: Bus,
    private readonly retain: RetainService,
    private readonly writer: MemoryWriter,
    records: Records,
  ) {
    this.adopted = records.collection(ADOPTED);
  }

  @MessagePattern(AdoptCommittedMemory.name)
  async adopt(
    @Payload() { scope, change, version, asOf }: InputOf<typeof AdoptCommittedMemory>,
  ): Promise<OutputOf<typeof AdoptCommittedMemory>> {
    const before = await this.adopted.get([scope]);
    // A change that branched off long ago must not take the memory back to that day.
    if (before?.version === version || (before && asOf < before.asOf)) return { notices: [] };

    const { rows } = await this.bus.request(ReadCommittedMemory, { change });
    const note = { by: BY, reason: 'The team committed it.' };
    const [brought, present, notices] = [new Set(before?.ids), new Set<string>(), new Set<string>()];
    for (const batch of inBatches(rows, ROWS_PER_BATCH)) {
      const result = await this.retain.retain(scope, batch, note, true);
      for (const { id, outcome } of result.stored) {
        present.add(id);
        if (outcome === 'added') brought.add(id);
      }
      for (const notice of result.notices) notices.add(notice);
      await this.adopted.put([scope], { version: 'partly read', asOf, ids: [...brought] });
    }
    // A row that the file itself gives as retired must stay so.
    const retiredHere = (memory: MemoryRecord): boolean =>
      lostItsSource(memory) && memory.history.at(-1)?.by === BY;
    const drafts = [...brought].map((id) =>
      present.has(id) ? restore(id, note, retiredHere) : retire(id, { by: BY, reason: SOURCE_DROPPED }),
    );
    await this.writer.saveAll(scope, drafts);
    await this.adopted.put([scope], { version, asOf, ids: [...brought] });
    return { notices: [...notices] };
  }
}
