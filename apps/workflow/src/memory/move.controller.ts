import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { Bus } from '@precedent/bus';
import {
  CopyHistory,
  CopyMemories,
  DeleteOriginals,
  inBatches,
  MoveFindings,
  MoveMemory,
  PATIENTLY,
  type InputOf,
  type OutputOf,
} from '@precedent/contracts';

/** Moves a scope's memories, with its mined history and its findings. */
@Controller()
export class MoveController {
  constructor(private readonly bus: Bus) {}

  /** The originals go last, so a move that fails halfway can be asked for again. */
  @MessagePattern(MoveMemory.name)
  async move(@Payload() input: InputOf<typeof MoveMemory>): Promise<OutputOf<typeof MoveMemory>> {
    const { from, scope: to } = input;
    const copy = await this.bus.request(CopyMemories, input, PATIENTLY);
    if (input.decline) return { moved: 0, notices: [] };

    await this.bus.request(CopyHistory, { from, to }, PATIENTLY);
    // Reasoning is told of the move even when no finding has a verdict.
    const [first = [], ...others] = inBatches(copy.findingIds);
    for (const findingIds of [first, ...others])
      await this.bus.request(MoveFindings, { from, to, findingIds }, PATIENTLY);

    const notices = [...copy.notices];
    for (const ids of inBatches(copy.ids))
      notices.push(...(await this.bus.request(DeleteOriginals, { from, ids }, PATIENTLY)).notices);
    return { moved: copy.moved, notices: [...new Set(notices)] };
  }
}
