import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import type { Withheld } from '@precedent/contracts';
import { rankOf, toFacts, type Candidate, type Identified } from '../grounding/candidate.js';
import { secretFindings } from '../grounding/secret-findings.js';
import { withoutDuplicates } from '../identity/duplicates.js';
import { FindingStore } from '../identity/findings.store.js';
import { identify } from '../identity/identify.js';
import { sameIssue } from '../identity/same-issue.js';
import { keepPostedIds, repeatsAmong } from '../pull/posted-findings.js';
import type { ReviewContext } from '../read/review-context.js';
import { Judge } from './judge.js';

export interface Screened {
  readonly raised: Identified[];
  readonly withheld: Withheld[];
  /** The ids of the findings that the team has rejected, those of earlier pushes too. */
  readonly rejected: ReadonlySet<string>;
}

/** Merges duplicates, gives each finding its id, and withholds what people have already said or rejected. */
@Injectable()
export class Screener {
  constructor(
    private readonly bus: Bus,
    private readonly store: FindingStore,
    private readonly judge: Judge,
  ) {}

  screen(context: ReviewContext, candidates: readonly Candidate[]): Promise<Screened> {
    return context.notes.stage('screen', 'Checking the findings', () => this.run(context, candidates));
  }

  private async run(context: ReviewContext, candidates: readonly Candidate[]): Promise<Screened> {
    const { request, change, changed, files, notes } = context;
    const { reviewId, scope } = request;
    const { author, pull } = change;
    const earlier = pull?.tracking.findings ?? [];
    const isSame = sameIssue(this.bus);

    for (const gap of change.unscanned ?? []) notes.problem(gap);
    const found = [...secretFindings(change, changed), ...candidates];
    const distinct = await withoutDuplicates(found, sameIssue(this.bus, { fromOneAnswer: true }));
    notes.dropped('duplicate', found.length - distinct.length);
    const wanted = distinct.filter(({ severity }) => rankOf(severity) <= rankOf(change.config.minSeverity));
    notes.dropped('below-minimum', distinct.length - wanted.length);
    const named = await identify(scope, wanted, files, this.store, isSame);
    const stored = await this.store.factsOf(earlier.map(({ id }) => id));
    const knownIds = new Set(stored.map(({ id }) => id));
    const paths = new Set(changed.map(({ path }) => path));
    const identified = await keepPostedIds(named, { findings: earlier, paths, knownIds }, isSame);
    await this.store.save(scope, reviewId, identified, { author, pr: pull?.number, url: pull?.url });

    const withheld = await this.rejectedAmong(context, identified);
    const rejected = new Set(
      [...withheld, ...(await this.rejectedSince(context, identified))].map(({ findingId }) => findingId),
    );

    // Only a new finding can repeat a person: people may well be discussing one that the bot raised before.
    const standing = identified.filter(({ id }) => !rejected.has(id));
    const fresh = standing.filter(({ id }) => !earlier.some((other) => other.id === id));
    const repeats = await repeatsAmong(fresh, pull?.remarks ?? [], isSame);
    const raised = standing.filter(({ id }) => !repeats.some(({ findingId }) => findingId === id));
    return { raised, withheld: [...withheld, ...repeats], rejected };
  }

  /** Memory withholds the same finding on the same code. On other code, a model must agree. */
  private async rejectedAmong(
    { memory, session, notes, request: { useCache } }: ReviewContext,
    findings: readonly Identified[],
  ): Promise<Withheld[]> {
    const { withheld = [], doubtful = [] } = (await memory?.rejections(findings.map(toFacts))) ?? {};
    const rulings = session && (await this.judge.rule(doubtful, findings, { session, notes, useCache }));
    const matches = [...withheld, ...doubtful.filter((doubt) => rulings?.get(doubt) ?? doubt.standsUnjudged)];
    return findings.flatMap(({ id, title, path, line }) => {
      const match = matches.find(({ findingId }) => findingId === id);
      return match
        ? { title, findingId: id, reason: match.reason, memoryId: match.memoryId, path, line }
        : [];
    });
  }

  /** A verdict may have been given on an earlier finding that this review did not raise again. */
  private async rejectedSince(
    { change, memory }: ReviewContext,
    again: readonly Identified[],
  ): Promise<{ findingId: string }[]> {
    const ids = (change.pull?.tracking.findings ?? [])
      .filter(({ id, state }) => state === 'open' && !again.some((finding) => finding.id === id))
      .map(({ id }) => id);
    const answer = await memory?.rejections(await this.store.factsOf(ids));
    return answer?.withheld ?? [];
  }
}
