import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import type { ChangedFile, ChangeOutline, Withheld } from '@precedent/contracts';
import type { ReviewFile } from '../change/source-file.js';
import { toFacts, type Candidate, type Identified } from '../grounding/candidate.js';
import { secretFindings } from '../grounding/secret-findings.js';
import { withoutDuplicates } from '../identity/duplicates.js';
import { FindingStore } from '../identity/findings.store.js';
import { identify } from '../identity/identify.js';
import { sameIssue } from '../identity/same-issue.js';
import type { ModelSession } from '../model/session.js';
import { recognise, repeatsAmong } from '../pull/recognition.js';
import type { TeamMemory } from '../recall/team-memory.js';
import type { Journal } from '../notes/review-notes.js';
import { Judge } from './judge.js';
import { atLeast } from './min-severity.js';

export interface Screening {
  readonly reviewId: string;
  readonly scope: string;
  readonly change: ChangeOutline;
  readonly changed: readonly ChangedFile[];
  readonly files: readonly ReviewFile[];
  readonly memory: TeamMemory | undefined;
  readonly session: ModelSession | undefined;
  readonly journal: Journal;
  readonly useCache: boolean;
}

export interface Screened {
  readonly raised: Identified[];
  readonly withheld: Withheld[];
  /** The ids of the findings that the team has rejected, those of earlier pushes too. */
  readonly rejected: ReadonlySet<string>;
}

/** From what was found to what is raised: each issue once, under its lasting id, unless it was said or rejected before. */
@Injectable()
export class Screener {
  constructor(
    private readonly bus: Bus,
    private readonly store: FindingStore,
    private readonly judge: Judge,
  ) {}

  async screen(screening: Screening, candidates: readonly Candidate[]): Promise<Screened> {
    const { reviewId, scope, change, changed, files, journal } = screening;
    const { author, pull } = change;
    const earlier = pull?.tracking.findings ?? [];
    const isSame = sameIssue(this.bus);

    for (const gap of change.unscanned ?? []) journal.problem(gap);
    const found = [...secretFindings(change, changed), ...candidates];
    const distinct = await withoutDuplicates(found, sameIssue(this.bus, { fromOneAnswer: true }));
    journal.dropped('duplicate', found.length - distinct.length);
    const wanted = atLeast(change.config.minSeverity, distinct, journal);
    const named = await identify(scope, wanted, files, this.store, isSame);
    const stored = await this.store.factsOf(earlier.map(({ id }) => id));
    const vouched = new Set(stored.map(({ id }) => id));
    const paths = new Set(changed.map(({ path }) => path));
    const identified = await recognise(named, { findings: earlier, paths, vouched }, isSame);
    await this.store.save(scope, reviewId, identified, { author, pr: pull?.number, url: pull?.url });

    const withheld = await this.rejectedAmong(screening, identified);
    const rejected = new Set(
      [...withheld, ...(await this.rejectedSince(screening, identified))].map(({ findingId }) => findingId),
    );

    // What the bot said first is no repeat, though people go on to discuss it.
    const standing = identified.filter(({ id }) => !rejected.has(id));
    const fresh = standing.filter(({ id }) => !earlier.some((other) => other.id === id));
    const repeats = await repeatsAmong(fresh, pull?.remarks ?? [], isSame);
    const raised = standing.filter(({ id }) => !repeats.some(({ findingId }) => findingId === id));
    return { raised, withheld: [...withheld, ...repeats], rejected };
  }

  /** Memory withholds the same finding on the same code. Anything else takes a judge's word. */
  private async rejectedAmong(
    { memory, session, journal, useCache }: Screening,
    findings: readonly Identified[],
  ): Promise<Withheld[]> {
    const { withheld = [], doubtful = [] } = (await memory?.rejections(findings.map(toFacts))) ?? {};
    const rulings = session && (await this.judge.rule(doubtful, findings, { session, journal, useCache }));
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
    { change, memory }: Screening,
    again: readonly Identified[],
  ): Promise<{ findingId: string }[]> {
    const ids = (change.pull?.tracking.findings ?? [])
      .filter(({ id, state }) => state === 'open' && !again.some((finding) => finding.id === id))
      .map(({ id }) => id);
    const answer = await memory?.rejections(await this.store.factsOf(ids));
    return answer?.withheld ?? [];
  }
}
