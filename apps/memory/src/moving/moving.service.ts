import { Injectable } from '@nestjs/common';
import {
  EXPORT_FORMAT,
  isLesson,
  type CopyMemories,
  type MemoryRecord,
  type OutputOf,
} from '@precedent/contracts';
import { TombstonesStore } from '../forgetting/tombstones.store.js';
import { exportedDraft } from '../retain/material-drafts.js';
import { DEFAULT_MISSION } from '../scopes/default-mission.js';
import { ScopeSettingsStore } from '../scopes/scope-settings.store.js';
import { SharingService } from '../scopes/sharing.service.js';
import { MovesStore } from '../store/moves.store.js';
import { findingIdOf, isVerdict } from '../store/verdict-record.js';
import { WordingsStore } from '../store/wordings.store.js';
import { MemoryWriter } from '../writing/memory.writer.js';

/** Visibility, sharing and opt-ins stay behind, since they were said of the other repository. */
@Injectable()
export class MovingService {
  constructor(
    private readonly writer: MemoryWriter,
    private readonly wordings: WordingsStore,
    private readonly tombstones: TombstonesStore,
    private readonly settings: ScopeSettingsStore,
    private readonly sharing: SharingService,
    private readonly moves: MovesStore,
  ) {}

  async copy(
    from: string,
    to: string,
    memories: readonly MemoryRecord[],
  ): Promise<OutputOf<typeof CopyMemories>> {
    await this.moves.moved(from, to);
    const moving: MemoryRecord[] = [];
    const shared: string[] = [];
    for (const memory of memories) {
      // One that has a tombstone in its own scope was taught again after it was forgotten.
      const isForgotten =
        (await this.tombstones.has(to, memory.id)) && !(await this.tombstones.has(from, memory.id));
      if (!isForgotten) moving.push(memory);
      if (await this.sharing.isShared(from, memory.id)) shared.push(memory.id);
    }
    for (const lesson of moving.filter(isLesson))
      if (!(await this.wordings.find(to, lesson))) await this.wordings.point(to, lesson);
    const saved = await this.writer.saveAll(
      to,
      moving.map((memory) => exportedDraft({ ...memory, format: EXPORT_FORMAT })),
    );
    await this.tombstones.copy(from, to);
    await this.copyMission(from, to);
    const unshared = `These are no longer shared, until you run "precedent memory share" for each: ${shared.join(', ')}.`;
    return {
      moved: moving.length,
      notices: [...saved.notices, ...(shared.length > 0 ? [unshared] : [])],
      ids: memories.map(({ id }) => id),
      findingIds: moving.filter(isVerdict).map(findingIdOf),
    };
  }

  /** Answers with notices. */
  async deleteOriginals(from: string, ids: readonly string[]): Promise<string[]> {
    await this.sharing.withdraw(from, new Set(ids));
    await this.wordings.drop(from, new Set(ids));
    return this.writer.delete(from, ids);
  }

  private async copyMission(from: string, to: string): Promise<void> {
    const [source, target] = await Promise.all([this.settings.get(from), this.settings.get(to)]);
    if (target.mission === DEFAULT_MISSION && source.mission !== DEFAULT_MISSION)
      await this.settings.configure({ scope: to, mission: source.mission });
  }
}
