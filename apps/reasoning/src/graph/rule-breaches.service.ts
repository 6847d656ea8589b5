import { Injectable } from '@nestjs/common';
import type { ChangeOutline, Impact } from '@precedent/contracts';
import { Records, type Collection } from '@precedent/records';
import { z } from 'zod';
import type { ReviewRequest } from '../change/review-request.js';
import type { Identified } from '../grounding/candidate.js';
import { FindingStore } from '../identity/findings.store.js';
import type { TeamMemory } from '../recall/team-memory.js';

/** A finding that held a file to a team rule. The occasion is a pull request, or else one review. */
const Breach = z.object({ occasion: z.string(), findingId: z.string() });
type Breach = z.infer<typeof Breach>;

/** How many of a file's latest breaches are kept. */
const MAX_BREACHES = 200;

interface Reviewed {
  readonly request: ReviewRequest;
  readonly change: ChangeOutline;
  readonly memory: TeamMemory | undefined;
}

/** Counts, for each file, the past reviews in which it broke a team rule. */
@Injectable()
export class RuleBreaches {
  private readonly breaches: Collection<Breach[]>;

  constructor(
    records: Records,
    private readonly findings: FindingStore,
  ) {
    this.breaches = records.collection({ name: 'rule-breaches', schema: z.array(Breach) });
  }

  /** Records this review's breaches, and adds to each file of the impact how many earlier reviews had one. */
  async tally(reviewed: Reviewed, raised: readonly Identified[], impact: Impact): Promise<Impact> {
    const { request, change, memory } = reviewed;
    if (!memory) return impact;
    const { scope } = request;
    const occasion = change.pull?.url ?? request.reviewId;
    if (request.comparisonId === undefined) await this.record(reviewed, memory, occasion, raised);
    const kept = await this.breaches.getMany(impact.nodes.map(({ path }) => [scope, path]));
    const past = kept.map((breaches = []) => breaches.filter((breach) => breach.occasion !== occasion));
    // Asked each time, since a verdict can come, and be taken back, long after its review.
    const ids = [...new Set(past.flat().map(({ findingId }) => findingId))];
    const { withheld } = await memory.rejections(await this.findings.factsOf(ids));
    const rejected = new Set(withheld.map(({ findingId }) => findingId));
    const nodes = impact.nodes.map((node, at) => {
      const standing = (past[at] ?? []).filter(({ findingId }) => !rejected.has(findingId));
      return { ...node, flags: new Set(standing.map((breach) => breach.occasion)).size };
    });
    return { ...impact, nodes };
  }

  private async record(
    { request: { scope }, change: { files } }: Reviewed,
    memory: TeamMemory,
    occasion: string,
    raised: readonly Identified[],
  ): Promise<void> {
    for (const { change, path, oldPath } of files) {
      if (change === 'renamed' && oldPath)
        await this.add(scope, path, (await this.breaches.get([scope, oldPath])) ?? []);
    }
    for (const { id, path, source, citations } of raised) {
      const isBreach =
        source === 'check' || (await memory.hasRule(citations.map(({ memoryId }) => memoryId)));
      if (isBreach) await this.add(scope, path, [{ occasion, findingId: id }]);
    }
  }

  private async add(scope: string, path: string, breaches: readonly Breach[]): Promise<void> {
    if (breaches.length === 0) return;
    await this.breaches.update([scope, path], (known = []) => {
      const distinct = new Map<string, Breach>();
      // A finding belongs to the first occasion that raised it, however often its code is reviewed again.
      for (const each of [...known, ...breaches])
        if (!distinct.has(each.findingId)) distinct.set(each.findingId, each);
      return [...distinct.values()].slice(-MAX_BREACHES);
    });
  }
}
