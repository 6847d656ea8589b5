import { Injectable } from '@nestjs/common';
import {
  isLesson,
  PrecedentError,
  type AddMemory,
  type ImportRow,
  type InputOf,
  type MemoryRecord,
  type Outcome,
  type OutputOf,
  type StoreRows,
} from '@precedent/contracts';
import { dropImported, importCheck } from '../checks/check-drafts.js';
import { refusalsOf, withRefusal, type Refusals } from '../checks/imported-checks.js';
import { NOW_READ_FROM_BASE } from '../committed/adopted-memories.service.js';
import { TombstonesStore } from '../forgetting/tombstones.store.js';
import { namesIn, withoutPeople } from '../forgetting/without-person.js';
import { reaffirm, replace, restore, retiredFor } from '../life-cycle/transitions.js';
import { noteOf, type Draft, type Note } from '../store/draft.js';
import { importedIds, partIds } from '../store/ids.js';
import { MemoryStore } from '../store/memory.store.js';
import { present } from '../store/present.js';
import { WordingsStore } from '../store/wordings.store.js';
import { MemoryWriter, type Revised } from '../writing/memory.writer.js';
import { LessonDrafts } from './lesson-drafts.js';
import { changeDrafts, exportedDraft, threadDraft } from './material-drafts.js';

const ifAny = (text: string | undefined): string | undefined => (text?.trim() ? text.trim() : undefined);

/** Stores what people teach and import. Its input is already redacted. */
@Injectable()
export class RetainService {
  constructor(
    private readonly store: MemoryStore,
    private readonly writer: MemoryWriter,
    private readonly wordings: WordingsStore,
    private readonly tombstones: TombstonesStore,
  ) {}

  async add({ scope, kind, text, supersedes, ...rest }: InputOf<typeof AddMemory>): Promise<Revised> {
    const [title, reason, path, url, by] = [rest.title, rest.reason, rest.path, rest.url, rest.by].map(ifAny);
    const older = supersedes === undefined ? undefined : await this.store.find(scope, supersedes);
    const note = noteOf(by, 'Taught directly.');
    const evidence = [{ url, by, at: new Date().toISOString() }];
    const teaching = { kind, text, title, reason, path, url, by, evidence, wordedFrom: [] };
    const [draft, ...others] = await new LessonDrafts(scope, this.store, this.wordings).for(teaching, note);
    if (older?.id === draft.id)
      throw new PrecedentError('invalid-input', 'A memory cannot supersede itself.');

    const revised = await this.writer.saveAll(scope, [
      draft,
      ...others,
      reaffirm(draft.id, note),
      ...(older
        ? [replace(older.id, 'superseded', draft.id, noteOf(by, `${draft.id} was taught in its place.`))]
        : []),
    ]);
    const memory = present(scope, await this.store.find(scope, draft.id));
    const differs = !memory.title.endsWith(title ?? '') || (reason ?? memory.reason) !== memory.reason;
    const kept = `It keeps its earlier title and reason. To change them: precedent memory edit ${memory.id}`;
    return {
      memory,
      outcome: overall(revised.outcomes),
      notices: [...revised.notices, ...(differs ? [kept] : [])],
    };
  }

  async import({ by, ...batch }: InputOf<typeof StoreRows>): Promise<OutputOf<typeof StoreRows>> {
    const note = noteOf(by, 'Imported.');
    const { stored, notices } = await this.retain(batch, note);
    const wasAdopted = (memory: MemoryRecord): boolean => retiredFor(memory, NOW_READ_FROM_BASE);
    const { outcomes: restored } = await this.writer.saveAll(
      batch.scope,
      stored.map(({ id }) => restore(id, note, wasAdopted)),
    );
    const outcomes = stored.map(({ outcome }, at) => overall([outcome, restored[at] ?? 'unchanged']));
    const count = (wanted: Outcome): number => outcomes.filter((outcome) => outcome === wanted).length;
    const [added, updated] = [count('added'), count('updated')];
    return { added, updated, unchanged: batch.rows.length - added - updated, notices };
  }

  /** Of several rows with one id, the last counts. An automatic import leaves out what `owner` has forgotten. */
  async retain(
    { scope, rows, validation, automatic }: InputOf<typeof StoreRows>,
    note: Note,
    owner = scope,
  ): Promise<{ stored: { id: string; outcome: Outcome }[]; notices: string[] }> {
    const lessons = new LessonDrafts(scope, this.store, this.wordings);
    const people = automatic ? await this.tombstones.among(namesIn(rows)) : [];
    const checks = refusalsOf(rows, validation);
    const groups: [Draft, ...Draft[]][] = [];
    for (const row of new Map(rows.map((one, at) => [one.id ?? at, one])).values()) {
      const drafts = await this.draftsFor(scope, row, lessons, checks.refusals, note);
      if (!automatic || !(await this.tombstones.has(owner, drafts[0].id)))
        groups.push([...drafts, ...(await this.formerKinds(scope, row, drafts[0].id, note))]);
    }
    const { outcomes, notices } = await this.writer.saveAll(
      scope,
      groups.flat().map((draft) => withoutPeople(draft, people)),
    );
    const stored = groups.map((drafts) => ({
      id: drafts[0].id,
      outcome: overall(outcomes.splice(0, drafts.length)),
    }));
    return { stored, notices: [...notices, ...checks.notices] };
  }

  /** A row that changes its kind may land on another shelf, and what it was before must not stay in force. */
  private async formerKinds(scope: string, row: ImportRow, id: string, { by }: Note): Promise<Draft[]> {
    if ('format' in row || row.id === undefined) return [];
    const former = await this.store.getMany(
      scope,
      importedIds(row.id).filter((other) => other !== id),
    );
    return former.map((memory) =>
      replace(memory.id, 'superseded', id, { by, reason: 'Its row now has another kind.' }),
    );
  }

  private async draftsFor(
    scope: string,
    row: ImportRow,
    lessons: LessonDrafts,
    refusals: Refusals,
    note: Note,
  ): Promise<[Draft, ...Draft[]]> {
    const now = new Date().toISOString();
    if ('format' in row) {
      if (isLesson(row) && !(await this.wordings.find(scope, row))) await this.wordings.point(scope, row);
      return [exportedDraft(withRefusal(row, refusals))];
    }
    if (row.kind === 'thread') return [threadDraft(row, note, now)];
    if (row.kind === 'change') {
      const drafts = changeDrafts(row, note, now);
      const surplus = await this.store.getMany(scope, partIds(drafts[0].id).slice(drafts.length - 1));
      await this.writer.delete(
        scope,
        surplus.map(({ id }) => id),
      );
      return drafts;
    }
    const { id: sourceId, hunk: code, check, ...said } = row;
    const evidence = [{ sourceId, pr: row.pr, url: row.url, at: row.createdAt ?? now }];
    const drafts = await lessons.for({ ...said, sourceId, code, evidence, wordedFrom: [] }, note);
    const { id } = drafts[0];
    return [
      ...drafts,
      check === undefined
        ? dropImported(id, sourceId, note)
        : importCheck(id, check, refusals.get(check), note),
    ];
  }
}

function overall([first = 'unchanged', ...others]: readonly Outcome[]): Outcome {
  return first === 'unchanged' && others.some((outcome) => outcome !== first) ? 'updated' : first;
}
