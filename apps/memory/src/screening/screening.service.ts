import { Injectable } from '@nestjs/common';
import type { FindingFacts, InputOf, OutputOf, Rejection, ScreenFindings } from '@precedent/contracts';
import { signalsOf } from '@precedent/source';
import { SamenessService } from '../sameness/sameness.service.js';
import { verdictId } from '../store/ids.js';
import { MemoryStore } from '../store/memory.store.js';
import { isSecurityFinding, present } from '../store/present.js';
import { decide, isRejected } from './decision.js';
import { rejectedOf, shortlist, type Pair } from './shortlist.js';

const DOUBTS_PER_FINDING = 2;

type Screened = OutputOf<typeof ScreenFindings>;

@Injectable()
export class ScreeningService {
  constructor(
    private readonly store: MemoryStore,
    private readonly sameness: SamenessService,
  ) {}

  /** Reads the records and never the index, so a rejection holds whatever state that is in. */
  async screen({ scope, findings }: InputOf<typeof ScreenFindings>): Promise<Screened> {
    const rejections = await this.store.rejections(scope);
    const withheld: Screened['withheld'] = [];
    const open: FindingFacts[] = [];
    for (const finding of findings) {
      const own = rejections.find((rejection) => isRejected(finding, rejection));
      if (own) withheld.push(matchOf(finding, own));
      else if (!isSecurityFinding(finding) && !(await this.isAccepted(scope, finding))) open.push(finding);
    }

    const rejected = open.length > 0 ? rejections.map(rejectedOf) : [];
    const shortlists = open.map((finding) => shortlist(finding, rejected));
    const gists = shortlists.flat().flatMap(({ raised, gist }) => [raised, gist]);
    const { cosine, notices } = await this.sameness.meaningOf(
      gists.flatMap(({ whole, harm, remedy }) => [whole, harm, remedy]).filter(Boolean),
    );

    const raisedAgain = new Set(withheld.map(({ memoryId }) => memoryId));
    const doubtful: Screened['doubtful'] = [];
    for (const pairs of shortlists) {
      const decided = await Promise.all(
        pairs.map(async (pair) => {
          const raisedBeside = raisedAgain.has(pair.rejection.id);
          return {
            ...pair,
            likeness: decide(pair, { cosine, raisedBeside, doTheSame: await doTheSame(pair) }),
          };
        }),
      );
      const clear = decided.find(({ likeness }) => likeness === 'same');
      const doubts = clear ? [] : decided.filter(({ likeness }) => likeness === 'doubtful');
      if (clear) withheld.push(matchOf(clear.finding, clear.rejection));
      for (const { finding, rejection } of doubts.slice(0, DOUBTS_PER_FINDING)) {
        doubtful.push({ ...matchOf(finding, rejection), rejection: present(scope, rejection) });
      }
    }
    return { withheld, doubtful, notices };
  }

  private async isAccepted(scope: string, { id }: FindingFacts): Promise<boolean> {
    return (await this.store.get(scope, verdictId('acceptance', id)))?.status === 'active';
  }
}

/** True also where nothing is known of what the rejected code did. */
async function doTheSame({ finding, rejection }: Pair): Promise<boolean> {
  const labelsOf = async (path = '', code = ''): Promise<Set<string>> =>
    new Set((await signalsOf(path, code.split('\n'))).map(({ label }) => label));
  const done = await labelsOf(rejection.path, rejection.code);
  return done.size === 0 || !done.isDisjointFrom(await labelsOf(finding.path, finding.quote));
}

function matchOf(
  finding: FindingFacts,
  { id, by, createdAt, reason }: Rejection,
): Screened['withheld'][number] {
  return {
    findingId: finding.id,
    reason: `Rejected${by ? ` by ${by}` : ''} on ${createdAt.slice(0, 10)}${reason ? `: ${reason}` : '.'}`,
    memoryId: id,
  };
}
