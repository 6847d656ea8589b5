import { Injectable } from '@nestjs/common';
import {
  isOrganisationScope,
  organisationOf,
  organisationScopesOver,
  PrecedentError,
  type InputOf,
  type MemoryRecord,
  type Rejection,
  type ShareMemory,
} from '@precedent/contracts';
import { Records, type Collection } from '@precedent/records';
import { z } from 'zod';
import { noteOf } from '../store/draft.js';
import { LessonsCache } from '../store/lessons-cache.service.js';
import { MemoryStore } from '../store/memory.store.js';
import { present } from '../store/present.js';
import { MemoryWriter, type Revised } from '../writing/memory.writer.js';
import { mayHear } from './audience.js';
import { MutedMemories } from './muted-memories.service.js';
import { ScopeSettingsStore } from './scope-settings.store.js';

/** What one scope has shared with another. An organisation's scope shares all its lessons. */
export interface Share {
  readonly owner: string;
  readonly ids: readonly string[];
}

interface Offered {
  readonly owner: string;
  readonly memory: MemoryRecord;
  readonly mutedBy: readonly Rejection[] | undefined;
}

/** Kept apart from the memories, so that no import or export can share anything. */
@Injectable()
export class SharingService {
  private readonly shares: Collection<string[]>;

  constructor(
    private readonly store: MemoryStore,
    private readonly writer: MemoryWriter,
    private readonly settings: ScopeSettingsStore,
    private readonly lessons: LessonsCache,
    private readonly muted: MutedMemories,
    records: Records,
  ) {
    this.shares = records.collection({ name: 'memory-shares', schema: z.array(z.string()) });
  }

  async share({ scope, id: name, shared, by, why }: InputOf<typeof ShareMemory>): Promise<Revised> {
    const [memory, ...parts] = await this.store.findWhole(scope, name);
    const whole = [memory, ...parts].map(({ id }) => id);
    const organisation = organisationOf(scope);
    if (organisation === undefined) {
      const message = `${JSON.stringify(scope)} belongs to no organisation. Only a scope such as host/owner/name can share.`;
      throw new PrecedentError('invalid-input', message);
    }
    if (isOrganisationScope(scope)) {
      const message = `The lessons of ${JSON.stringify(scope)} hold in all its repositories. To end one, retire it.`;
      throw new PrecedentError('invalid-input', message);
    }
    if ((await this.isShared(scope, memory.id)) === shared)
      return { memory: present(scope, memory), outcome: 'unchanged', notices: [] };

    await this.shares.update([organisation, scope], (ids = []) => [
      ...ids.filter((id) => !whole.includes(id)),
      ...(shared ? whole : []),
    ]);
    const note = noteOf(
      by,
      why ?? `${shared ? 'Shared with' : 'Withdrawn from'} ${organisation} on request.`,
    );
    const entry = { ...note, action: shared ? 'shared' : 'unshared', at: new Date().toISOString() } as const;
    const revised = await this.writer.save(scope, {
      id: memory.id,
      note: null,
      apply: (current) => current && { ...current, history: [...current.history, entry] },
    });
    const { visibility } = await this.settings.get(scope);
    const limited = `${scope} is not known to be public, so only repositories known to be private will hear this. See "precedent memory visibility".`;
    return {
      ...revised,
      notices: [...revised.notices, ...(shared && visibility !== 'public' ? [limited] : [])],
    };
  }

  async isShared(scope: string, id: string): Promise<boolean> {
    return (await this.shares.get([organisationOf(scope) ?? '', scope]))?.includes(id) ?? false;
  }

  /** Everything from other scopes that this one may use. No other code reads across a scope for a review. */
  async sharedWith(scope: string): Promise<Share[]> {
    const offered = await this.offeredTo(scope);
    if (offered.length === 0) return [];
    const muted = await this.muted.in(scope);
    return offered
      .map(({ owner, ids }) => ({ owner, ids: ids.filter((id) => !muted.has(id)) }))
      .filter(({ ids }) => ids.length > 0);
  }

  /** One memory that another scope offers this one. `mutedBy` are the rejections that keep it from being used here. */
  async find(scope: string, id: string): Promise<Offered | undefined> {
    const share = (await this.offeredTo(scope)).find(({ ids }) => ids.includes(id));
    const memory = share && (await this.store.get(share.owner, id));
    return memory && { owner: share.owner, memory, mutedBy: (await this.muted.in(scope)).get(id) };
  }

  async withdraw(scope: string, ids: ReadonlySet<string>): Promise<void> {
    await this.shares.update([organisationOf(scope) ?? '', scope], (shared) =>
      shared?.filter((id) => !ids.has(id)),
    );
  }

  /** The organisation's own come first. */
  private async offeredTo(scope: string): Promise<Share[]> {
    const organisation = organisationOf(scope);
    if (organisation === undefined) return [];
    const shares: Share[] = [];
    for (const owner of organisationScopesOver(scope))
      shares.push({ owner, ids: (await this.lessons.of(owner)).map(({ id }) => id) });
    for await (const { key, value: ids } of this.shares.list([organisation]))
      shares.push({ owner: key[1] ?? scope, ids });

    const heard: Share[] = [];
    for (const { owner, ids } of shares) {
      if (owner === scope || ids.length === 0) continue;
      const [theirs, ours] = await Promise.all([this.settings.get(owner), this.settings.get(scope)]);
      if (mayHear({ ...theirs, scope: owner }, { ...ours, scope })) heard.push({ owner, ids });
    }
    return heard;
  }
}
