import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import {
  ClearEntries,
  FindNearMatches,
  KeepEntries,
  LookUpEntries,
  type InputOf,
  type OutputOf,
} from '@precedent/contracts';
import { EntryStore } from './entries.store.js';
import { NearMatcher } from './near/near-matcher.service.js';

@Controller()
export class CacheController {
  constructor(
    private readonly store: EntryStore,
    private readonly matcher: NearMatcher,
  ) {}

  @MessagePattern(LookUpEntries.name)
  async lookUp(
    @Payload() { keys, ...asker }: InputOf<typeof LookUpEntries>,
  ): Promise<OutputOf<typeof LookUpEntries>> {
    return { entries: (await this.store.lookUp(asker, keys)).map((entry) => entry ?? null) };
  }

  @MessagePattern(KeepEntries.name)
  async keep(
    @Payload() { entries, ...asker }: InputOf<typeof KeepEntries>,
  ): Promise<OutputOf<typeof KeepEntries>> {
    await this.store.keep(asker, entries);
    return {};
  }

  @MessagePattern(FindNearMatches.name)
  async near(
    @Payload() { edits, ...asker }: InputOf<typeof FindNearMatches>,
  ): Promise<OutputOf<typeof FindNearMatches>> {
    return { matches: (await this.matcher.match(asker, edits)).map((match) => match ?? null) };
  }

  @MessagePattern(ClearEntries.name)
  async clear(): Promise<OutputOf<typeof ClearEntries>> {
    await this.store.clear();
    return {};
  }
}
