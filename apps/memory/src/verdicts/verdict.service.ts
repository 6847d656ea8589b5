import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import {
  GetFinding,
  type FindingFacts,
  type InputOf,
  type OutputOf,
  type RecordVerdict,
  type ScreenFindings,
} from '@precedent/contracts';
import { Records, type Collection } from '@precedent/records';
import { z } from 'zod';
import { SamenessService } from '../sameness/sameness.service.js';
import { MemoryStore } from '../store/memory.store.js';
import { MemoryWriter } from '../store/memory.writer.js';
import { redacted, redactedIfAny } from '../store/redacted.js';
import { present, rejectionId, type Draft, type Rejection } from '../store/stored-memory.js';
import { nearbyRejections, ownRejection, reasonFor } from './screening.js';

/** Who gave a verdict, why and when. Kept as it is for an acceptance; a rejection becomes a memory. */
const Given = z.object({
  reviewId: z.string(),
  by: z.string().optional(),
  reason: z.string().optional(),
  createdAt: z.iso.datetime(),
});
type Given = z.infer<typeof Given>;

type Recorded = Pick<OutputOf<typeof RecordVerdict>, 'rejection' | 'lifted' | 'notices'>;

@Injectable()
export class VerdictService {
  private readonly acceptances: Collection<Given>;

  constructor(
    private readonly bus: Bus,
    private readonly store: MemoryStore,
    private readonly writer: MemoryWriter,
    private readonly sameness: SamenessService,
    records: Records,
  ) {
    this.acceptances = records.collection({ name: 'acceptance', schema: Given });
  }

  async record(input: InputOf<typeof RecordVerdict>): Promise<OutputOf<typeof RecordVerdict>> {
    const raised = await this.bus.request(GetFinding, { findingId: input.findingId });
    const { scope, reviewId } = raised;
    const finding = await redactedFinding(raised.finding);
    const [by, reason] = await Promise.all([input.by, input.reason].map(redactedIfAny));
    const given = { reviewId, by, reason, createdAt: new Date().toISOString() };
    const recorded =
      input.verdict === 'reject' ? this.reject(scope, finding, given) : this.accept(scope, finding, given);
    return { scope, finding, ...(await recorded) };
  }

  /** Reads the records and never the index, so a rejection holds whatever state that is in. */
  async screen({
    scope,
    findings,
  }: InputOf<typeof ScreenFindings>): Promise<OutputOf<typeof ScreenFindings>> {
    const rejections = await this.store.rejections(scope);
    const withheld = [];
    const notices: string[] = [];
    for (const finding of findings) {
      const own = ownRejection(finding, rejections);
      const match = own
        ? { rejection: own, notices: [] }
        : await this.inOtherWords(scope, finding, rejections);
      notices.push(...match.notices);
      if (!match.rejection) continue;
      withheld.push({
        findingId: finding.id,
        reason: reasonFor(match.rejection),
        memoryId: match.rejection.id,
      });
    }
    return { withheld, notices: [...new Set(notices)] };
  }

  private async reject(scope: string, finding: FindingFacts, given: Given): Promise<Recorded> {
    const { memory, notices } = await this.writer.save(scope, rejectionDraft(scope, finding, given));
    await this.acceptances.delete([scope, finding.id]);
    return { rejection: present(memory), lifted: [], notices };
  }

  private async accept(scope: string, finding: FindingFacts, given: Given): Promise<Recorded> {
    await this.acceptances.put([scope, finding.id], given);
    const rejection = await this.store.get(scope, rejectionId(scope, finding.id));
    if (rejection) await this.writer.delete(scope, rejection.id);
    return { lifted: rejection ? [rejection.id] : [], notices: [] };
  }

  /** A finding that somebody accepted is never taken for another that was rejected. */
  private async inOtherWords(
    scope: string,
    finding: FindingFacts,
    rejections: readonly Rejection[],
  ): Promise<{ rejection?: Rejection; notices: string[] }> {
    const nearby = nearbyRejections(finding, rejections);
    if (nearby.length === 0 || (await this.acceptances.get([scope, finding.id]))) return { notices: [] };
    const { results, notices } = await this.sameness.compare(nearby.map((other) => [finding, other.finding]));
    const [closest] = results
      .map((result, at) => ({ ...result, rejection: nearby[at] }))
      .filter(({ same }) => same)
      .sort((a, b) => b.similarity - a.similarity);
    return { rejection: closest?.rejection, notices };
  }
}

/** Rejecting again without a new reason keeps the earlier one, with who gave it and when. */
function rejectionDraft(scope: string, finding: FindingFacts, given: Given): Draft {
  const id = rejectionId(scope, finding.id);
  return {
    id,
    apply(current) {
      const earlier = current?.kind === 'rejection' ? current : undefined;
      const { by, reason, createdAt } =
        earlier && [undefined, earlier.reason].includes(given.reason) ? earlier : given;
      const codeHashes = [...new Set([...(earlier?.codeHashes ?? []), finding.codeHash])];
      return {
        id,
        scope,
        kind: 'rejection',
        reviewId: given.reviewId,
        finding,
        codeHashes,
        by,
        reason,
        createdAt,
      };
    },
  };
}

async function redactedFinding(finding: FindingFacts): Promise<FindingFacts> {
  return {
    ...finding,
    title: await redacted(finding.title),
    impact: await redacted(finding.impact),
    fix: await redacted(finding.fix),
    quote: await redacted(finding.quote),
  };
}
