import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import { Settings } from '@precedent/config';
import { fingerprint } from '@precedent/source';
import { ChangeReader } from '../change/change-reader.js';
import { superseded, type ReviewRequest } from '../change/review-request.js';
import { toReviewFile } from '../change/source-file.js';
import { withoutErasedWords } from '../erasure/earlier-findings.js';
import { consultGraph } from '../graph/consult-graph.js';
import { FindingStore } from '../identity/findings.store.js';
import { ModelService } from '../model/model.service.js';
import { counted } from '../notes/coverage.js';
import type { ReviewNotes } from '../notes/review-notes.js';
import { NOTHING_RECALLED } from '../recall/precedents.js';
import { asInRulebook } from '../recall/rules-recalled.js';
import { TeamMemory } from '../recall/team-memory.js';
import { AnswerStore } from '../stored-reviews/answers.store.js';
import { ReviewedChanges } from '../stored-reviews/reviewed-changes.store.js';
import { codebaseOf } from './codebase.js';
import { readFiles } from './read-files.js';
import { readRulebook } from './read-rulebook.js';
import type { Background, Code, OpenedChange, ReviewContext } from './review-context.js';

/** Reads the change from the gateway, and what memory and graph know about it. */
@Injectable()
export class ContextReader {
  constructor(
    private readonly bus: Bus,
    private readonly settings: Settings,
    private readonly models: ModelService,
    private readonly answers: AnswerStore,
    private readonly reviewed: ReviewedChanges,
    private readonly findings: FindingStore,
  ) {}

  async read(request: ReviewRequest, notes: ReviewNotes, signal: AbortSignal): Promise<ReviewContext> {
    const opened = await this.open(request, notes, signal);
    const code = await readCode(opened);
    await this.reviewed.keep(request, opened.change, code.changed, await opened.reader.overlay());
    return { ...opened, ...code, ...(await gatherBackground(this.bus, opened, code)) };
  }

  private async open(request: ReviewRequest, notes: ReviewNotes, signal: AbortSignal): Promise<OpenedChange> {
    const { reviewId, scope, useModel, useMemory } = request;
    const reader = new ChangeReader(this.bus, request.change, scope);
    const described = await notes.stage('describe', 'Opening the change', () => reader.describe());
    const change = await withoutErasedWords(described, this.findings);
    if (change.pull?.hasMovedOn && request.post) throw superseded();

    const session = useModel
      ? await this.models.openSession(reviewId, scope, change.config.budget, signal)
      : undefined;
    for (const notice of change.notices) notes.notice(notice);
    if (useModel && !session) notes.notice('No model is configured. Set ANTHROPIC_API_KEY to add one.');
    return {
      request,
      notes,
      change,
      reader,
      session,
      depth: request.depth ?? change.config.depth ?? this.settings.depth,
      memory: useMemory
        ? new TeamMemory(this.bus, scope, notes, () => Promise.resolve(change.config.ignore))
        : undefined,
      answered: session && (await this.answers.get(reviewId)),
    };
  }
}

async function readCode({ notes, change, depth, reader, session }: OpenedChange): Promise<Code> {
  const changed = await notes.stage('read', `Reading ${counted(change.files.length, 'file')}`, () =>
    readFiles(reader, change.files, session && change.config.budget, depth === 'fast' ? 'recent' : true),
  );
  const files = await notes.stage('split', 'Splitting them into units', () =>
    Promise.all(changed.filter((file) => !file.excluded).map(toReviewFile)),
  );
  return { changed, files };
}

/** Asks memory and graph, and meanwhile works out what each edit depends on. */
async function gatherBackground(bus: Bus, opened: OpenedChange, { files }: Code): Promise<Background> {
  const { request, notes, change, memory, session } = opened;
  const committed = Promise.resolve(memory?.useCommitted(request.change, change.committedMemory?.version));
  const reading = readRulebook(bus, opened, files);
  const recalling = memory
    ? notes.stage('recall', 'Recalling what the team decided', async () => {
        await committed;
        return memory.recallFor(files, request.useAuthorPatterns ? change.author : undefined);
      })
    : NOTHING_RECALLED;
  const consulting = notes.stage('graph', 'Tracing what the change can reach', () =>
    consultGraph({ bus, request, change, files, notes, committed, isForModel: session !== undefined }),
  );
  // Fingerprinting blocks this thread, so it starts last, while memory is already embedding.
  const fingerprinting = session
    ? consulting.then(({ impact }) =>
        notes.stage('fingerprint', 'Fingerprinting the units', () =>
          // With no impact there is no import graph to ask.
          fingerprint(files, impact.nodes.length > 0 ? codebaseOf(bus, opened) : undefined),
        ),
      )
    : [];
  const [rulebook, recalled, graph, fingerprinted] = await Promise.all([
    reading,
    recalling,
    consulting,
    fingerprinting,
  ]);
  return { rulebook, recalled: asInRulebook(recalled, rulebook), graph, fingerprinted };
}
