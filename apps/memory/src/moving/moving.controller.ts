import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import {
  CopyMemories,
  DeleteOriginals,
  FindLeftMemory,
  isWithin,
  PrecedentError,
  type InputOf,
  type OutputOf,
} from '@precedent/contracts';
import { ScopeSettingsStore } from '../scopes/scope-settings.store.js';
import { MemoryStore } from '../store/memory.store.js';
import { MovesStore } from '../store/moves.store.js';
import { MovingService } from './moving.service.js';

/**
 * A scope is named after a remote, and so changes with it. Only a person can tell a renamed repository from
 * a fork or a copy of a template, so memory is offered to the new scope, and never moves unasked.
 */
@Controller()
export class MovingController {
  constructor(
    private readonly store: MemoryStore,
    private readonly settings: ScopeSettingsStore,
    private readonly moves: MovesStore,
    private readonly moving: MovingService,
  ) {}

  @MessagePattern(FindLeftMemory.name)
  async find(
    @Payload() { scope, checkout, localScope, folderScopes, within }: InputOf<typeof FindLeftMemory>,
  ): Promise<OutputOf<typeof FindLeftMemory>> {
    const { to, declined } = await this.moves.of(scope);
    const former = new Set([...(await this.moves.note(checkout, scope)), localScope]);
    // A folder may hold one repository after another, so it counts only where no checkout was noted.
    for (const other of folderScopes) if (!(await this.moves.wasNoted(other))) former.add(other);
    // Another clone of this repository took the memory along.
    if (to !== undefined && (await this.store.all(scope)).length === 0) former.add(to);

    const left: OutputOf<typeof FindLeftMemory>['left'] = [];
    for (const other of former) {
      if (other === scope || declined.includes(other) || !isWithin(other, within)) continue;
      const memories = (await this.store.all(other)).length;
      if (memories > 0) left.push({ scope: other, memories, mayMove: await this.mayMove(other, scope) });
    }
    return { left };
  }

  @MessagePattern(CopyMemories.name)
  async copy(
    @Payload() { from, scope, decline, within }: InputOf<typeof CopyMemories>,
  ): Promise<OutputOf<typeof CopyMemories>> {
    const [source, target] = [JSON.stringify(from), JSON.stringify(scope)];
    if (from === scope)
      throw new PrecedentError(
        'invalid-input',
        `The memory is in ${target} already. Name the scope that it had before.`,
      );
    if (decline) {
      await this.moves.decline(from, scope);
      return { moved: 0, notices: [], ids: [], findingIds: [] };
    }
    const memories = isWithin(from, within) ? await this.store.all(from) : [];
    if (memories.length === 0)
      throw new PrecedentError(
        'not-found',
        `${source} has no memories that you may move. Check its name and your role.`,
      );
    if (!(await this.mayMove(from, scope))) {
      const message = `${source} is private and ${target} is public. If all of its memory may be published, say so with "precedent memory visibility public" in the first scope.`;
      throw new PrecedentError('conflict', message);
    }
    return this.moving.copy(from, scope, memories);
  }

  @MessagePattern(DeleteOriginals.name)
  async deleteOriginals(
    @Payload() { from, ids }: InputOf<typeof DeleteOriginals>,
  ): Promise<OutputOf<typeof DeleteOriginals>> {
    return { notices: await this.moving.deleteOriginals(from, ids) };
  }

  private async mayMove(from: string, to: string): Promise<boolean> {
    const [source, target] = await Promise.all([this.settings.get(from), this.settings.get(to)]);
    return source.visibility !== 'private' || target.visibility !== 'public';
  }
}
