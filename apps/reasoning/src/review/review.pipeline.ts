import { Injectable } from '@nestjs/common';
import type { Review } from '@precedent/contracts';
import type { PassResult } from '../cache/pass-result.js';
import { ReviewCache } from '../cache/review-cache.service.js';
import type { ReviewRequest } from '../change/review-request.js';
import { ConventionVerifier } from '../conventions/convention-verifier.service.js';
import { RuleBreaches } from '../graph/rule-breaches.service.js';
import type { ReviewNotes } from '../notes/review-notes.js';
import { bundleResult, find } from '../passes/find.js';
import { ground } from '../passes/ground.js';
import { passesOf, type PassContext } from '../passes/passes.js';
import { verify } from '../passes/verify.js';
import { ContextReader } from '../read/context-reader.service.js';
import { Screener } from '../screening/screening.service.js';
import { conclude } from './conclusion.js';
import { resultsOf } from './results.js';

export interface Attempt {
  readonly signal: AbortSignal;
  /** Whether to have the request delivered again when the model is down, rather than report that. */
  readonly mayWait: () => Promise<boolean>;
}

@Injectable()
export class ReviewPipeline {
  constructor(
    private readonly reader: ContextReader,
    private readonly cache: ReviewCache,
    private readonly conventions: ConventionVerifier,
    private readonly screener: Screener,
    private readonly breaches: RuleBreaches,
  ) {}

  async run(request: ReviewRequest, notes: ReviewNotes, { signal, mayWait }: Attempt): Promise<Review> {
    // 1. Read the change, its rulebook, and what memory and graph know about it.
    const context = await this.reader.read(request, notes, signal);
    const { session, graph } = context;

    // 2 to 4, for each pass side by side. With no model, only the graph and the secret scan find anything.
    const passes = session && (await Promise.all(passesOf(context, session).map((one) => this.runPass(one))));
    // 5. Verify the conventions against the whole change and rank them, and merge what both passes found.
    const found = passes && (await this.conventions.verify(context, session, passes));
    if (session?.outage && (await mayWait())) throw session.outage;

    // 6. Screen out duplicates, and what the team has rejected.
    const screened = await this.screener.screen(context, [...graph.candidates, ...(found?.candidates ?? [])]);

    const impact = await this.breaches.tally(context, screened.raised, graph.impact);
    return conclude(request, notes, await resultsOf(context, found, screened, impact));
  }

  private async runPass(context: PassContext): Promise<PassResult> {
    // 2. Look up what earlier reviews found. The model is asked only about the rest, a bundle at a time.
    const cache = await this.cache.open(context);
    const misses = await cache.lookUp();
    return cache.fill(misses, async (task) => {
      // 3. Find what will go wrong, or what the team's reviewers would say.
      const answer = await find(context, task);
      // 4. Ground each finding in code that was read, and each citation in a memory that was supplied.
      const grounded = await ground(context, answer);
      // 5. Verify the faults, by asking the model to refute them.
      const verified = await verify(context, answer, grounded.candidates);
      return bundleResult(context, answer, verified, grounded.doubted);
    });
  }
}
