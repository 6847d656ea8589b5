import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import {
  isOrganisationScope,
  ListNamedCode,
  PATIENTLY,
  StoreCodeFates,
  TraceCode,
  type InputOf,
  type OutputOf,
  type RetireOutdatedLessons,
} from '@precedent/contracts';

/** Keeps lessons in step with the default branch: they follow their code's moves, and retire and return with it. */
@Injectable()
export class OutdatedLessons {
  constructor(private readonly bus: Bus) {}

  async retire({
    scope,
    from,
  }: InputOf<typeof RetireOutdatedLessons>): Promise<OutputOf<typeof RetireOutdatedLessons>> {
    const { paths, helpers } = await this.bus.request(ListNamedCode, { scope });
    // One repository is only a part of an organisation's code.
    if (paths.length + helpers.length === 0 || isOrganisationScope(scope))
      return { retired: 0, moved: 0, restored: 0, notices: [] };
    const fates = await this.bus.request(TraceCode, { from, paths, helpers }, PATIENTLY);
    return this.bus.request(StoreCodeFates, { scope, ...fates }, PATIENTLY);
  }
}
