import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import { Settings } from '@precedent/config';
import { NO_REUSE, NO_USAGE, type Review } from '@precedent/contracts';
import { bundle } from '../bundles/bundle.js';
import { ChangeReader } from '../change/change-reader.js';
import { readFiles } from '../change/read-files.js';
import { toReviewFile } from '../change/source-file.js';
import { consultGraph } from '../graph/consult-graph.js';
import { Flags } from '../graph/flags.service.js';
import { toFinding } from '../grounding/candidate.js';
import { ReviewedChanges } from '../history/reviewed-changes.store.js';
import { inspectChange, NOT_INSPECTED } from '../inspection/inspect-change.js';
import { ModelService } from '../model/model.service.js';
import { track } from '../pull/tracking.js';
import { unreviewed } from '../pull/unreviewed.js';
import { listPrecedents, NOTHING_RECALLED } from '../recall/precedents.js';
import { TeamMemory } from '../recall/team-memory.js';
import { AnswerStore } from '../replies/answers.store.js';
import { conclude, superseded, type ReviewRequest } from './conclusion.js';
import { counted, coverageOf } from './coverage.js';
import type { Journal } from './journal.js';
import { Screener } from './screening.service.js';

export interface Attempt {
  readonly signal: AbortSignal;
  /** Whether to have the request delivered again when the model is down, rather than report that. */
  readonly mayWait: () => Promise<boolean>;
}

@Injectable()
export class ReviewPipeline {
  constructor(
    private readonly bus: Bus,
    private readonly settings: Settings,
    private readonly models: ModelService,
    private readonly screener: Screener,
    private readonly answers: AnswerStore,
    private readonly flags: Flags,
    private readonly reviewed: ReviewedChanges,
  ) {}

  async run(request: ReviewRequest, journal: Journal, { signal, mayWait }: Attempt): Promise<Review> {
    const { reviewId, scope } = request;
    const reader = new ChangeReader(this.bus, request.change, scope);
    const memory = request.useMemory ? new TeamMemory(this.bus, scope, journal) : undefined;

    const change = await journal.stage('describe', 'Opening the change', () => reader.describe());
    const { config, pull } = change;
    if (pull?.hasMovedOn && request.post) throw superseded();
    const depth = request.depth ?? config.depth ?? this.settings.depth;
    const session = request.useModel
      ? await this.models.openSession(reviewId, config.budget, signal)
      : undefined;
    for (const notice of change.notices) journal.notice(notice);
    if (request.useModel && !session)
      journal.notice('No model is configured. Set ANTHROPIC_API_KEY to add one.');

    const changed = await journal.stage('read', `Reading ${counted(change.files.length, 'file')}`, () =>
      readFiles(reader, change.files, session && config.budget),
    );
    await this.reviewed.keep(request, change, changed);
    const files = await journal.stage('split', 'Splitting them into units', () =>
      Promise.all(changed.filter((file) => !file.excluded).map(toReviewFile)),
    );
    const fresh = request.incremental && pull ? unreviewed(files, new Set(pull.tracking.units)) : files;

    const adopted = memory?.adopt(request.change, change.committedMemory) ?? Promise.resolve();
    const [recalled, graph] = await Promise.all([
      memory
        ? journal.stage('recall', 'Recalling what the team decided', async () => {
            await adopted;
            return memory.recallFor(fresh, request.useAuthorPatterns ? change.author : undefined);
          })
        : NOTHING_RECALLED,
      journal.stage('graph', 'Tracing what the change can reach', () =>
        consultGraph({
          bus: this.bus,
          request,
          change,
          files,
          journal,
          adopted,
          isForModel: session !== undefined,
        }),
      ),
    ]);
    const inspected = session
      ? await journal.stage('model', `Asking ${session.settings.id}`, async () => {
          const answered = await this.answers.get(reviewId);
          const inspection = {
            change,
            answered,
            files,
            recalled,
            graph,
            depth,
            session,
            reader,
            memory,
            journal,
          };
          return inspectChange(inspection, bundle(fresh, session.settings.bundleTokens));
        })
      : NOT_INSPECTED;
    if (session?.outage && (await mayWait())) throw session.outage;
    const { raised, withheld, rejected } = await journal.stage('screen', 'Checking the findings', () =>
      this.screener.screen({ reviewId, scope, change, changed, files, memory, session, journal }, [
        ...graph.candidates,
        ...inspected.candidates,
      ]),
    );

    const flagging = memory && { request, change, memory };
    const impact = flagging ? await this.flags.tally(flagging, raised, graph.impact) : graph.impact;

    const settled = files.filter(({ path }) => !fresh.some((file) => file.path === path));
    const coverage = coverageOf(changed, inspected.shortfalls, session !== undefined, settled);
    const [{ questions }, { lostFindings }] = [inspected, journal];
    const round = {
      reader,
      changed,
      files,
      shown: session && fresh,
      coverage,
      raised,
      rejected,
      questions,
      lostFindings,
      unheard: graph.unheard,
    };
    return conclude(request, journal, {
      title: change.title,
      model: session?.settings.id ?? null,
      depth,
      findings: raised.map(toFinding),
      withheld,
      questions: [...questions],
      precedents: listPrecedents(recalled),
      files: coverage,
      impact,
      usage: { ...(session?.usage ?? NO_USAGE), reuse: NO_REUSE },
      anythingRead: settled.length > 0 || (session ? inspected.bundlesRead > 0 : files.length > 0),
      tracking: pull && (await track(pull.tracking, round)),
    });
  }
}
