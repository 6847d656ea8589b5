import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import {
  EraseTraces,
  inBatches,
  organisationOf,
  PrecedentError,
  type ForgetMemory,
  type ForgetPerson,
  type InputOf,
  type MemoryRecord,
  type OutputOf,
} from '@precedent/contracts';
import { revision } from '../life-cycle/transitions.js';
import { isSamePerson, nameKey } from '../people/names.js';
import { Wordings } from '../retain/wordings.store.js';
import { ScopeSettingsStore } from '../scopes/scope-settings.store.js';
import { Sharing } from '../scopes/sharing.service.js';
import { noteOf } from '../store/draft.js';
import { MemoryStore } from '../store/memory.store.js';
import { MemoryWriter } from '../store/memory.writer.js';
import { present } from '../store/present.js';
import { phrasesOf, planForgetting } from './plan.js';
import { Tombstones } from './tombstones.store.js';
import { SOMEBODY, withoutPerson } from './without-person.js';

/** A shorter passage, such as "Done.", would be found in text that never came from the memory. */
const MIN_PHRASE_LENGTH = 16;

/** The record goes last, so a forgetting that fails halfway can be asked for again. */
@Injectable()
export class ForgettingService {
  constructor(
    private readonly bus: Bus,
    private readonly store: MemoryStore,
    private readonly writer: MemoryWriter,
    private readonly wordings: Wordings,
    private readonly sharing: Sharing,
    private readonly settings: ScopeSettingsStore,
    private readonly tombstones: Tombstones,
  ) {}

  async memory({ scope, id, by }: InputOf<typeof ForgetMemory>): Promise<OutputOf<typeof ForgetMemory>> {
    const target = await this.store.find(scope, id);
    const { gone, drafts } = planForgetting(await this.store.all(scope), target, noteOf(by, '').by);
    const others = gone.filter((memory) => memory.id !== target.id);
    const wasShared = gone.some(({ history }) => history.some(({ action }) => action === 'shared'));

    await this.eraseCopies(
      wasShared ? (organisationOf(scope) ?? scope) : scope,
      gone,
      gone.flatMap(phrasesOf),
    );
    await this.writer.saveAll(scope, drafts);
    await this.remove(scope, [...others, target], by);
    return { ...present(scope, target), alsoForgotten: others.map((memory) => memory.id) };
  }

  async person(person: string, by: string | undefined): Promise<OutputOf<typeof ForgetPerson>> {
    if (nameKey(person) === '') throw new PrecedentError('invalid-input', 'Name the person to forget.');
    const note = noteOf(
      isSamePerson(by, person) ? SOMEBODY : by,
      'What was held about one person was deleted.',
    );
    await this.tombstones.raiseFor(person);
    await this.bus.request(EraseTraces, { memoryIds: [], phrases: [], person: nameKey(person) });
    await this.discardDeadLetters([JSON.stringify(nameKey(person))]);

    const counts = { forgotten: 0, changed: 0 };
    for (const scope of await this.store.scopes()) {
      const affected = (await this.store.all(scope)).filter(
        (memory) => JSON.stringify(withoutPerson(memory, person)) !== JSON.stringify(memory),
      );
      const gone = affected.filter((memory) => !withoutPerson(memory, person));
      const threads = affected.filter((memory) => memory.kind === 'thread');
      const theirs = threads.flatMap(({ comments }) =>
        comments.filter(({ author }) => isSamePerson(author, person)),
      );
      // A citation's label is how its thread began.
      const begun = threads.filter((thread) => isSamePerson(thread.by, person));
      await this.eraseCopies(
        organisationOf(scope) ?? scope,
        [...gone, ...begun],
        theirs.map(({ body }) => body),
      );

      const drafts = affected.map(({ id }) =>
        revision(id, 'redacted', note, (now) => withoutPerson(now, person)),
      );
      await this.writer.saveAll(scope, drafts);
      await this.remove(scope, gone, note.by);
      counts.forgotten += gone.length;
      counts.changed += affected.length - gone.length;
    }
    await this.settings.optOutEverywhere(person);
    return counts;
  }

  private async eraseCopies(
    within: string,
    memories: readonly MemoryRecord[],
    passages: string[],
  ): Promise<void> {
    const phrases = [...new Set(passages.map((passage) => passage.trim()))].filter(
      ({ length }) => length >= MIN_PHRASE_LENGTH,
    );
    for (const memoryIds of inBatches(memories.map(({ id }) => id)))
      await this.bus.request(EraseTraces, { within, memoryIds, phrases: [] });
    for (const batch of inBatches(phrases))
      await this.bus.request(EraseTraces, { within, memoryIds: [], phrases: batch });
    await this.discardDeadLetters(phrases);
  }

  /** Events carry ids, but the error that a service gave up with may quote anything. */
  private async discardDeadLetters(phrases: readonly string[]): Promise<void> {
    const forms = phrases.flatMap((phrase) => [phrase, JSON.stringify(phrase).slice(1, -1)]);
    for (const { id, payload, message } of await this.bus.deadLetters()) {
      const text = `${payload}\n${message}`.toLowerCase();
      if (forms.some((form) => text.includes(form.toLowerCase()))) await this.bus.discardDeadLetter(id);
    }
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
