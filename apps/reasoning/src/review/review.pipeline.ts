import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import { Settings } from '@precedent/config';
import type { Review } from '@precedent/contracts';
import { ChangeReader } from '../change/change-reader.js';
import { withoutErasedWords } from '../erasure/earlier-findings.js';
import { Flags } from '../graph/rule-breaches.service.js';
import { ReviewedChanges } from '../stored-reviews/reviewed-changes.store.js';
import { FindingStore } from '../identity/findings.store.js';
import { ModelService } from '../model/model.service.js';
import { TeamMemory } from '../recall/team-memory.js';
import { AnswerStore } from '../stored-reviews/answers.store.js';
import { ThriftyReader } from '../cache/cached-pass.js';
import { conclude, superseded } from './conclusion.js';
import type { ReviewRequest } from '../change/review-request.js';
import { gatherBackground, readCode, type Job } from '../read/job.js';
import type { Journal } from '../notes/review-notes.js';
import { resultsOf } from './results.js';
import { Screener } from '../screening/screening.service.js';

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
    private readonly thrifty: ThriftyReader,
    private readonly screener: Screener,
    private readonly answers: AnswerStore,
    private readonly flags: Flags,
    private readonly reviewed: ReviewedChanges,
    private readonly findings: FindingStore,
  ) {}

  async run(request: ReviewRequest, journal: Journal, { signal, mayWait }: Attempt): Promise<Review> {
    const job = await this.open(request, journal, signal);
    const { change, session, memory } = job;

    const code = await readCode(job);
    await this.reviewed.keep(request, change, code.changed, await job.reader.overlay());
    const background = await gatherBackground(this.bus, job, code);
    const { graph } = background;

    const reading = session && (await this.thrifty.read({ ...job, ...code, ...background, session }));
    if (session?.outage && (await mayWait())) throw session.outage;

    const found = [...graph.candidates, ...(reading?.candidates ?? [])];
    const screened = await journal.stage('screen', 'Checking the findings', () =>
      this.screener.screen({ ...request, ...job, ...code }, found),
    );
    const impact = memory
      ? await this.flags.tally({ request, change, memory }, screened.raised, graph.impact)
      : graph.impact;

    return conclude(
      request,
      journal,
      await resultsOf(job, { ...code, ...background, ...screened, reading, impact }),
    );
  }

  private async open(request: ReviewRequest, journal: Journal, signal: AbortSignal): Promise<Job> {
    const { reviewId, scope, useModel, useMemory } = request;
    const reader = new ChangeReader(this.bus, request.change, scope);
    const described = await journal.stage('describe', 'Opening the change', () => reader.describe());
    const change = await withoutErasedWords(described, this.findings);
    if (change.pull?.hasMovedOn && request.post) throw superseded();

    const session = useModel
      ? await this.models.openSession(reviewId, scope, change.config.budget, signal)
      : undefined;
    for (const notice of change.notices) journal.notice(notice);
    if (useModel && !session) journal.notice('No model is configured. Set ANTHROPIC_API_KEY to add one.');
    return {
      request,
      journal,
      change,
      reader,
      session,
      depth: request.depth ?? change.config.depth ?? this.settings.depth,
      memory: useMemory
        ? new TeamMemory(this.bus, scope, journal, () => Promise.resolve(change.config.ignore))
        : undefined,
      answered: session && (await this.answers.get(reviewId)),
    };
  }
}
