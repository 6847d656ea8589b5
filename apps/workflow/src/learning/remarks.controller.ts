import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { CountRemarks, isWithin, type InputOf, type OutputOf } from '@precedent/contracts';
import { RemarkStore } from './remarks.store.js';

@Controller()
export class RemarksController {
  constructor(private readonly store: RemarkStore) {}

  @MessagePattern(CountRemarks.name)
  async count(
    @Payload() { scope, within, from, to }: InputOf<typeof CountRemarks>,
  ): Promise<OutputOf<typeof CountRemarks>> {
    const counted = (await this.store.all(scope))
      .filter((pull) => isWithin(pull.scope, within))
      .flatMap(({ remarks }) => remarks.filter(({ outcome }) => outcome !== 'neither'));
    const days = [...Map.groupBy(counted, ({ at }) => at.slice(0, 10))].map(([day, remarks]) => {
      const missed = remarks.filter(({ outcome }) => outcome === 'missed').length;
      return { day, anticipated: remarks.length - missed, missed };
    });
    return { days: days.filter(({ day }) => day >= from && day <= to) };
  }
}
