import { Injectable, type OnModuleInit } from '@nestjs/common';
import { COMMITTED_MEMORY_PATH, isLesson, type MemoryRecord } from '@precedent/contracts';
import { Records, type Collection } from '@precedent/records';
import { z } from 'zod';
import { retire } from '../life-cycle/transitions.js';
import { MemoryWriter } from '../writing/memory.writer.js';

export const NOW_READ_FROM_BASE = `Each review now reads ${COMMITTED_MEMORY_PATH} from its own base commit.`;

/** Keyed by scope: the memories that an older release copied from `.precedent/memory.jsonl` into it. */
const Adopted = z.object({ version: z.string().optional(), asOf: z.number(), ids: z.array(z.string()) });

/** Retires those copies, which would hold against what a review's own base commit says. */
@Injectable()
export class AdoptedMemories implements OnModuleInit {
  private readonly adopted: Collection<z.infer<typeof Adopted>>;

  constructor(
    private readonly writer: MemoryWriter,
    records: Records,
  ) {
    this.adopted = records.collection({ name: 'memory-committed', schema: Adopted });
  }

  async onModuleInit(): Promise<void> {
    const note = { by: COMMITTED_MEMORY_PATH, reason: NOW_READ_FROM_BASE };
    for (const { key, value } of await Array.fromAsync(this.adopted.list())) {
      const drafts = value.ids.map((id) =>
        retire(id, note, (memory) => memory.status === 'active' && !isTeamsOwn(memory)),
      );
      await this.writer.saveAll(key[0] ?? '', drafts);
      await this.adopted.delete(key);
    }
  }
}

/** Whether a person has since reworded it, shared it or given it a check. The file holds none of that. */
function isTeamsOwn(memory: MemoryRecord): boolean {
  if (memory.history.some(({ action }) => action === 'shared')) return true;
  return isLesson(memory) && (memory.affirmedAt !== undefined || memory.check?.source === 'person');
}
