import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import { Settings } from '@precedent/config';
import type { Review } from '@precedent/contracts';
import { bundle } from '../bundles/bundle.js';
import { ChangeReader } from '../change/change-reader.js';
import { readFiles } from '../change/read-files.js';
import { toReviewFile } from '../change/source-file.js';
import { secretsIn, secretsInMessages } from '../grounding/secret-findings.js';
import { withoutDuplicates } from '../identity/duplicates.js';
import { FindingStore } from '../identity/findings.store.js';
import { identify } from '../identity/identify.js';
import { sameIssue } from '../identity/same-issue.js';
import { inspectChange, NOT_INSPECTED } from '../inspection/inspect-change.js';
import { ModelService } from '../model/model.service.js';
import { listPrecedents, NOTHING_RECALLED, type Recalled } from '../recall/precedents.js';
import { TeamMemory } from '../recall/team-memory.js';
import { conclude, NO_RESULTS, type ReviewRequest } from './conclusion.js';
import { counted, coverageOf } from './coverage.js';
import type { Journal } from './journal.js';
import { atLeast, screen } from './screening.js';

@Injectable()
export class ReviewPipeline {
  constructor(
    private readonly bus: Bus,
    private readonly settings: Settings,
    private readonly models: ModelService,
    private readonly store: FindingStore,
  ) {}

  async run(request: ReviewRequest, journal: Journal): Promise<Review> {
    const { reviewId, scope } = request;
    const reader = new ChangeReader(this.bus, request.change);
    const memory = request.useMemory ? new TeamMemory(this.bus, scope, journal) : undefined;

    const change = await journal.stage('describe', 'Opening the change', () => reader.describe());
    const { budget, minSeverity } = change.config;
    const depth = request.depth ?? change.config.depth ?? this.settings.depth;
    const session = request.useModel ? await this.models.openSession(reviewId, budget) : undefined;
    for (const notice of change.notices) journal.notice(notice);
    if (request.useModel && !session)
      journal.notice('No model is configured. Set ANTHROPIC_API_KEY to add one.');

    const changed = await journal.stage('read', `Reading ${counted(change.files.length, 'file')}`, () =>
      readFiles(reader, change.files, session && budget),
    );
    const files = await journal.stage('split', 'Splitting them into units', () =>
      Promise.all(changed.filter((file) => !file.excluded).map(toReviewFile)),
    );
    const recalled: Recalled = memory
      ? await journal.stage('recall', 'Recalling what the team decided', () =>
          memory.recallFor(files, change.author),
        )
      : NOTHING_RECALLED;

    const inspected = session
      ? await journal.stage('model', `Asking ${session.settings.id}`, () => {
          const inspection = { change, files, recalled, depth, session, reader, memory, journal };
          return inspectChange(inspection, bundle(files, session.settings.bundleTokens));
        })
      : NOT_INSPECTED;

    const screened = await journal.stage('screen', 'Checking the findings', async () => {
      const secrets = [...secretsInMessages(change.messageSecrets), ...changed.flatMap(secretsIn)];
      const distinct = await withoutDuplicates([...secrets, ...inspected.candidates], sameIssue(this.bus));
      const identified = await identify(
        scope,
        atLeast(minSeverity, distinct, journal),
        this.store,
        sameIssue(this.bus),
      );
      await this.store.save(scope, reviewId, identified, { author: change.author });
      return screen(identified, memory);
    });

    return conclude(request, journal, {
      title: change.title,
      model: session?.settings.id ?? null,
      depth,
      ...screened,
      questions: [...inspected.questions],
      precedents: listPrecedents(recalled),
      files: coverageOf(changed, inspected.unread, session !== undefined),
      usage: session?.usage ?? NO_RESULTS.usage,
      anythingRead: session ? inspected.bundlesRead > 0 : files.length > 0,
    });
  }
}
