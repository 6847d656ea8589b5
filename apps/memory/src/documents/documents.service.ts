import { basename, dirname } from 'node:path/posix';
import { Injectable } from '@nestjs/common';
import type { InputOf, MemoryRecord, OutputOf, RetainDocuments, TeamDocument } from '@precedent/contracts';
import { TombstonesStore } from '../forgetting/tombstones.store.js';
import { LifeCycleService } from '../life-cycle/life-cycle.service.js';
import { lostItsSource, restore, retire, SOURCE_DROPPED } from '../life-cycle/transitions.js';
import { lifeCycleOf, noteOf, type Draft, type Note } from '../store/draft.js';
import { memoryId } from '../store/ids.js';
import { MemoryStore } from '../store/memory.store.js';
import { MemoryWriter } from '../writing/memory.writer.js';
import { lapsedStatusOf, sectionsOf } from './sections.js';

/** Agent instructions in a folder are about that folder. */
const ABOUT_ITS_FOLDER = /^(AGENTS|CLAUDE)\.md$/i;

/** Keeps the memory of a repository's documents in step with them. */
@Injectable()
export class DocumentsService {
  constructor(
    private readonly store: MemoryStore,
    private readonly writer: MemoryWriter,
    private readonly lifeCycle: LifeCycleService,
    private readonly tombstones: TombstonesStore,
  ) {}

  async retain(input: InputOf<typeof RetainDocuments>): Promise<OutputOf<typeof RetainDocuments>> {
    const { scope, documents, existing, by } = input;
    const note = noteOf(by, 'Read from the repository.');
    const drafts: Draft[] = [];
    for (const draft of documents.flatMap((document) => draftsOf(document, note))) {
      if (!(await this.tombstones.has(scope, draft.id))) drafts.push(draft);
    }

    const ids = new Set(drafts.map(({ id }) => id));
    const known = (await this.store.all(scope)).filter((memory) => memory.kind === 'document');
    const isDropped = ({ id, document }: (typeof known)[number]): boolean =>
      documents.some(({ path }) => path === document) ? !ids.has(id) : !existing.includes(document);
    const dropped = known.filter((section) => section.status === 'active' && isDropped(section));
    const returned = known.filter((section) => ids.has(section.id) && lostItsSource(section));

    const { outcomes, notices } = await this.writer.saveAll(scope, [
      ...drafts,
      ...(await this.lifeCycle.orphansOf(scope, dropped, note)),
      ...dropped.map(({ id }) => retire(id, noteOf(by, SOURCE_DROPPED))),
      ...(await this.lifeCycle.revivalsOf(scope, returned, note)),
      ...returned.map(({ id }) => restore(id, note)),
    ]);
    const added = outcomes.filter((outcome) => outcome === 'added').length + returned.length;
    const lapsed = documents.flatMap(({ path, text }) => {
      const status = lapsedStatusOf(path, text);
      return status ? `${path} was left out, as its status is ${status}.` : [];
    });
    return {
      added,
      unchanged: drafts.length - added,
      retired: dropped.length,
      notices: [...notices, ...lapsed],
    };
  }
}

/** A section is known by its words, so an edit retires it and adds another. */
function draftsOf(document: TeamDocument, note: Note): Draft[] {
  const { path, text: whole } = document;
  const folder =
    ABOUT_ITS_FOLDER.test(basename(path)) && dirname(path) !== '.' ? `${dirname(path)}/` : undefined;
  return sectionsOf(path, whole).map(({ title, text }) => {
    const id = memoryId('document', [path, text.replace(/\s+/g, ' ')]);
    return {
      id,
      note: { ...note, action: 'edited' },
      apply: (current): MemoryRecord =>
        current ?? {
          ...lifeCycleOf(current),
          id,
          kind: 'document',
          document: path,
          path: folder,
          title,
          text,
          createdAt: dateOf(text, document),
        },
    };
  });
}

/** When its own lines last changed. A typo mended elsewhere in the file must not make an old rule the newest. */
function dateOf(section: string, { text, changedAt, lineDates }: TeamDocument): string {
  const start = text.indexOf(section);
  if (start < 0) return changedAt;
  const first = text.slice(0, start).split('\n').length;
  const last = first + section.split('\n').length - 1;
  const dates = lineDates
    .filter(({ startLine, endLine }) => startLine <= last && endLine >= first)
    .map(({ date }) => date);
  return dates.sort().at(-1) ?? changedAt;
}
