import { Injectable } from '@nestjs/common';
import {
  nameKey,
  PrecedentError,
  SOMEBODY,
  type DeleteMemory,
  type DeletePerson,
  type InputOf,
  type MemoryRecord,
  type OutputOf,
  type PlanMemoryErasure,
} from '@precedent/contracts';
import { SearchIndex } from '@precedent/search-index';
import { CommittedCopies } from '../committed/committed-copies.service.js';
import { revision } from '../life-cycle/transitions.js';
import { ScopeSettingsStore } from '../scopes/scope-settings.store.js';
import { SharingService } from '../scopes/sharing.service.js';
import { noteOf } from '../store/draft.js';
import { MemoryStore } from '../store/memory.store.js';
import { isSamePerson } from '../store/person-names.js';
import { present } from '../store/present.js';
import { WordingsStore } from '../store/wordings.store.js';
import { MemoryWriter } from '../writing/memory.writer.js';
import { planForgetting, textsOf, withItsParts, type Plan } from './plan.js';
import { TombstonesStore } from './tombstones.store.js';
import type { Source } from './traces.service.js';
import { withoutPerson } from './without-person.js';

/** Works out what goes when a memory or a person is forgotten, and deletes it. Workflow erases the copies in between. */
@Injectable()
export class ForgettingService {
  constructor(
    private readonly store: MemoryStore,
    private readonly writer: MemoryWriter,
    private readonly wordings: WordingsStore,
    private readonly sharing: SharingService,
    private readonly settings: ScopeSettingsStore,
    private readonly tombstones: TombstonesStore,
    private readonly copies: CommittedCopies,
    private readonly index: SearchIndex,
  ) {}

  async sourcesOfMemory(request: InputOf<typeof PlanMemoryErasure>): Promise<Source[]> {
    const { plans } = await this.plansFor(request);
    return [...plans].flatMap(([scope, { gone }]) =>
      gone.map((memory) => ({ scope, memory, texts: textsOf(memory) })),
    );
  }

  /** The memory itself goes last, so a forgetting that fails halfway can be asked for again. */
  async deleteMemory(request: InputOf<typeof DeleteMemory>): Promise<OutputOf<typeof DeleteMemory>> {
    const { scope, by } = request;
    const { target, plans } = await this.plansFor(request);
    const othersIn = (where: string): MemoryRecord[] =>
      plans.get(where)?.gone.filter(({ id }) => where !== scope || id !== target.id) ?? [];
    for (const [where, { drafts }] of plans) {
      await this.writer.saveAll(where, drafts);
      await this.remove(where, othersIn(where), by);
    }
    await this.remove(scope, [target], by);
    await this.index.compact();
    return { ...present(scope, target), alsoForgotten: othersIn(scope).map(({ id }) => id) };
  }

  async sourcesOfPerson(person: string): Promise<Source[]> {
    if (nameKey(person) === '') throw new PrecedentError('invalid-input', 'Name the person to forget.');
    await this.tombstones.addPerson(person);
    return [...(await this.naming(person))].flatMap(([scope, memories]) =>
      memories.flatMap((memory) => theirPart(scope, memory, person)),
    );
  }

  async deletePerson({ person, by }: InputOf<typeof DeletePerson>): Promise<OutputOf<typeof DeletePerson>> {
    const note = noteOf(
      isSamePerson(by, person) ? SOMEBODY : by,
      'What was held about one person was deleted.',
    );
    const counts = { forgotten: 0, changed: 0 };
    for (const [scope, memories] of await this.naming(person)) {
      const gone = memories.filter((memory) => !withoutPerson(memory, person));
      const drafts = memories.map(({ id }) =>
        revision(id, 'redacted', note, (now) => withoutPerson(now, person)),
      );
      await this.writer.saveAll(scope, drafts);
      await this.remove(scope, gone, note.by);
      counts.forgotten += gone.length;
      counts.changed += memories.length - gone.length;
    }
    await this.settings.optOutEverywhere(person);
    await this.index.compact();
    return counts;
  }

  /** A plan for the memory's own scope, and for each scope that has a blanked verdict. */
  private async plansFor({
    scope,
    id,
    by,
    blanked,
  }: InputOf<typeof DeleteMemory>): Promise<{ target: MemoryRecord; plans: Map<string, Plan> }> {
    const target = await this.store.find(scope, id);
    const plans = new Map<string, Plan>();
    for (const where of new Set([...blanked.map((verdict) => verdict.scope), scope])) {
      const all = await this.store.all(where);
      const asked = where === scope ? withItsParts(all, target) : new Set<string>();
      const verdicts = new Set(blanked.flatMap((verdict) => (verdict.scope === where ? verdict.id : [])));
      plans.set(where, planForgetting(all, asked, verdicts, noteOf(by, '').by));
    }
    return { target, plans };
  }

  /** The memories that hold a person's name or comments, by scope. */
  private async naming(person: string): Promise<Map<string, MemoryRecord[]>> {
    const isChanged = (memory: MemoryRecord): boolean =>
      JSON.stringify(withoutPerson(memory, person)) !== JSON.stringify(memory);
    const found = new Map<string, MemoryRecord[]>();
    for (const scope of await this.store.scopes())
      found.set(scope, (await this.store.all(scope)).filter(isChanged));
    return found;
  }

  private async remove(
    scope: string,
    memories: readonly MemoryRecord[],
    by: string | undefined,
  ): Promise<void> {
    if (memories.length === 0) return;
    const ids = new Set(memories.map(({ id }) => id));
    await this.tombstones.add(scope, ids, by);
    await this.sharing.withdraw(scope, ids);
    await this.copies.forget(scope, [...ids]);
    await this.wordings.drop(scope, ids);
    const [trouble] = await this.writer.delete(scope, [...ids]);
    if (trouble) throw new PrecedentError('unavailable', `The index may still hold its terms. ${trouble}`);
  }
}

/** What a person said in a memory, if it is a thread that they spoke in. A citation's label is how the thread began. */
function theirPart(scope: string, memory: MemoryRecord, person: string): Source[] {
  const comments = memory.kind === 'thread' ? memory.comments : [];
  const texts = comments.filter(({ author }) => isSamePerson(author, person)).map(({ body }) => body);
  const keeps = isSamePerson(comments[0]?.author, person) ? undefined : 'title';
  return texts.length === 0 ? [] : [{ scope, memory, texts, keeps }];
}
