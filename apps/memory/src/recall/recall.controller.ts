import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { Recall, type InputOf, type OutputOf, type RecalledMemory } from '@precedent/contracts';
import { copyScope } from '../committed/committed-copies.service.js';
import { CommittedMemory } from '../committed/committed-memory.service.js';
import { bestHits } from './distinct-hits.js';
import { RecallService } from './recall.service.js';

@Controller()
export class RecallController {
  constructor(
    private readonly memories: RecallService,
    private readonly committed: CommittedMemory,
  ) {}

  @MessagePattern(Recall.name)
  async recall(@Payload() input: InputOf<typeof Recall>): Promise<OutputOf<typeof Recall>> {
    const { scope, committed: version } = input;
    const own = await this.memories.recall(input);
    if (version === undefined) return own;

    const file = await this.memories.recall({
      ...input,
      scope: copyScope(scope, version),
      author: undefined,
    });
    const joined = async (
      stored: RecalledMemory[],
      copied: RecalledMemory[] = [],
    ): Promise<RecalledMemory[]> => {
      const more = (await this.committed.notOwn(scope, copied)).map((memory) => ({ ...memory, scope }));
      return bestHits([...stored, ...more], input);
    };
    const results = own.results.map(async ({ id, memories, rejections }, at) => ({
      id,
      memories: await joined(memories, file.results[at]?.memories),
      rejections: await joined(rejections, file.results[at]?.rejections),
    }));
    return {
      ...own,
      results: await Promise.all(results),
      notices: [...new Set([...own.notices, ...file.notices])],
    };
  }
}
