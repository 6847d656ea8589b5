import { Injectable } from '@nestjs/common';
import {
  nameKey,
  PrecedentError,
  SOMEBODY,
  type ForgetMemory,
  type ForgetPerson,
  type InputOf,
  type MemoryRecord,
  type OutputOf,
} from '@precedent/contracts';
import { revision } from '../life-cycle/transitions.js';
import { isSamePerson } from '../people/names.js';
import { Wordings } from '../retain/wordings.store.js';
import { ScopeSettingsStore } from '../scopes/scope-settings.store.js';
import { Sharing } from '../scopes/sharing.service.js';
import { noteOf } from '../store/draft.js';
import { MemoryStore } from '../store/memory.store.js';
import { MemoryWriter } from '../store/memory.writer.js';
import { present } from '../store/present.js';
import { planForgetting, textsOf, withItsParts, type Plan } from './plan.js';
import { Tombstones } from './tombstones.store.js';
import { TraceEraser, type Held, type Source } from './trace-eraser.service.js';
import { withoutPerson } from './without-person.js';

/**
 * Copies go first and the record last, so a forgetting that fails halfway can be asked for again.
 * Reviews are then swept once more, for one that began in between and could still recall the memory.
 */
@Injectable()
export class ForgettingService {
  constructor(
    private readonly traces: TraceEraser,
    private readonly store: MemoryStore,
    private readonly writer: MemoryWriter,
    private readonly wordings: Wordings,
    private readonly sharing: Sharing,
    private readonly settings: ScopeSettingsStore,
    private readonly tombstones: Tombstones,
  ) {}

  async memory({ scope, id, by }: InputOf<typeof ForgetMemory>): Promise<OutputOf<typeof ForgetMemory>> {
    const target = await this.store.find(scope, id);
    const asked = withItsParts(await this.store.all(scope), target);
    const planFor = async (where: string, blanked: readonly Held[]): Promise<Plan> => {
      const verdicts = new Set(blanked.flatMap((held) => (held.scope === where ? held.memory.id : [])));
      return planForgetting(
        await this.store.all(where),
        where === scope ? asked : new Set(),
        verdicts,
        noteOf(by, '').by,
      );
    };

    // A finding's words pass into a verdict, from there into a lesson, and from that into more findings.
    const plans = new Map<string, Plan>();
    const erased = await this.traces.erase(async (blanked) => {
      for (const where of new Set([...blanked.map((held) => held.scope), scope]))
        plans.set(where, await planFor(where, blanked));
      return [...plans].flatMap(([where, { gone }]) =>
        gone.map((memory) => ({ scope: where, memory, texts: textsOf(memory) })),
      );
    });

    const isTarget = (where: string, memory: MemoryRecord): boolean =>
      where === scope && memory.id === target.id;
    for (const [where, { gone, drafts }] of plans) {
      await this.writer.saveAll(where, drafts);
      await this.remove(
        where,
        gone.filter((memory) => !isTarget(where, memory)),
        by,
      );
    }
    await this.remove(scope, [target], by);
    await this.traces.finish(erased);
    const others = plans.get(scope)?.gone.filter((memory) => !isTarget(scope, memory)) ?? [];
    return { ...present(scope, target), alsoForgotten: others.map((memory) => memory.id) };
  }

  async person(person: string, by: string | undefined): Promise<OutputOf<typeof ForgetPerson>> {
    if (nameKey(person) === '') throw new PrecedentError('invalid-input', 'Name the person to forget.');
    const note = noteOf(
      isSamePerson(by, person) ? SOMEBODY : by,
      'What was held about one person was deleted.',
    );
    await this.tombstones.raiseFor(person);

    const affected = new Map<string, MemoryRecord[]>();
    for (const scope of await this.store.scopes()) {
      const isChanged = (memory: MemoryRecord): boolean =>
        JSON.stringify(withoutPerson(memory, person)) !== JSON.stringify(memory);
      affected.set(scope, (await this.store.all(scope)).filter(isChanged));
    }
    const threads = [...affected].flatMap(([scope, memories]) =>
      memories.flatMap((memory) => theirPart({ scope, memory }, person)),
    );
    const erased = await this.traces.erase(() => Promise.resolve(threads), person);

    const counts = { forgotten: 0, changed: 0 };
    for (const [scope, memories] of affected) {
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
    await this.traces.finish(erased, person);
    return counts;
  }

  private async remove(
    scope: string,
    memories: readonly MemoryRecord[],
    by: string | undefined,
  ): Promise<void> {
    if (memories.length === 0) return;
    const ids = new Set(memories.map(({ id }) => id));
    await this.tombstones.raise(scope, ids, by);
    await this.sharing.withdraw(scope, ids);
    await this.wordings.drop(scope, ids);
    const [trouble] = await this.writer.delete(scope, [...ids]);
    if (trouble) throw new PrecedentError('unavailable', `The index may still hold its terms. ${trouble}`);
  }
}

/** What a person said in a memory, if it is a thread that they spoke in. A citation's label is how the thread began. */
function theirPart(held: Held, person: string): Source[] {
  const comments = held.memory.kind === 'thread' ? held.memory.comments : [];
  const texts = comments.filter(({ author }) => isSamePerson(author, person)).map(({ body }) => body);
  const keeps = isSamePerson(comments[0]?.author, person) ? undefined : 'title';
  return texts.length === 0 ? [] : [{ ...held, texts, keeps }];
}
