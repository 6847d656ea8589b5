import { Injectable } from '@nestjs/common';
import type { FindingFacts, InputOf, OutputOf, Rejection, ScreenFindings } from '@precedent/contracts';
import { SamenessService } from '../sameness/sameness.service.js';
import { verdictId } from '../store/ids.js';
import { MemoryStore } from '../store/memory.store.js';
import { nearbyRejections, ownRejection, reasonFor } from './nearby.js';

@Injectable()
export class ScreeningService {
  constructor(
    private readonly store: MemoryStore,
    private readonly sameness: SamenessService,
  ) {}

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

  /** A finding that somebody accepted is never taken for another that was rejected. */
  private async inOtherWords(
    scope: string,
    finding: FindingFacts,
    rejections: readonly Rejection[],
  ): Promise<{ rejection?: Rejection; notices: string[] }> {
    const nearby = nearbyRejections(finding, rejections);
    const acceptance = await this.store.get(scope, verdictId('acceptance', finding.id));
    if (nearby.length === 0 || acceptance?.status === 'active') return { notices: [] };
    const { results, notices } = await this.sameness.compare(
      nearby.map(({ verdict }) => [finding, verdict?.finding ?? finding]),
    );
    const [closest] = results
      .map((result, at) => ({ ...result, rejection: nearby[at] }))
      .filter(({ same }) => same)
      .sort((a, b) => b.similarity - a.similarity);
    return { rejection: closest?.rejection, notices };
  }
}
