import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { ListMainline, ReadRemarks, type InputOf, type OutputOf } from '@precedent/contracts';
import { inBackground } from '@precedent/hosts';
import { Tips } from '../history/tips.service.js';
import { mainlineOf } from './mainline.js';
import { Remarks } from './remarks.service.js';

/** What `eval learning` needs of a repository's past. */
@Controller()
export class EvaluationController {
  constructor(
    private readonly tips: Tips,
    private readonly remarks: Remarks,
  ) {}

  @MessagePattern(ListMainline.name)
  async mainline(@Payload() request: InputOf<typeof ListMainline>): Promise<OutputOf<typeof ListMainline>> {
    const { store, change } = await this.tips.open(request.from);
    const commits = await mainlineOf(store.git, change.head, request);
    return commits.map(({ commit, parent, isByBot }) => ({
      change: { ...change, base: parent, head: commit },
      commit,
      isByBot,
    }));
  }

  @MessagePattern(ReadRemarks.name)
  readRemarks(@Payload() request: InputOf<typeof ReadRemarks>): Promise<OutputOf<typeof ReadRemarks>> {
    return inBackground(() => this.remarks.read(request));
  }
}
