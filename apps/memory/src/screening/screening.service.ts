import { Injectable } from '@nestjs/common';
import {
  isErased,
  titleDigest,
  type Doubt,
  type FindingFacts,
  type InputOf,
  type OutputOf,
  type Rejection,
  type RejectionMatch,
  type ScreenFindings,
} from '@precedent/contracts';
import { CheckListService } from '../checks/check-list.service.js';
import { disablingRejection } from '../checks/rejected-checks.js';
import { compare } from '../sameness/sameness.js';
import { SamenessService, type Cosine } from '../sameness/sameness.service.js';
import { textOf } from '../sameness/wording.js';
import { SharingService } from '../scopes/sharing.service.js';
import { verdictId } from '../store/ids.js';
import { MemoryStore } from '../store/memory.store.js';
import { isSecurityFinding } from '../store/present.js';
import { describeVerdict } from '../store/verdict-record.js';
import { placeOf, type Place } from './same-code.js';
import {
  closestByWords,
  isCrowded,
  mayHoldElsewhere,
  shortlist,
  suggestionOf,
  type Suggestion,
} from './shortlist.js';

/** How many rejections in a finding's own function the judge sees. */
const NEARBY = 4;

type Screened = OutputOf<typeof ScreenFindings>;

/** A finding, with the rejections of its own code and function. */
interface Placed {
  readonly finding: FindingFacts;
  readonly near: readonly { rejection: Rejection; place: Place }[];
}

/** Withholds the same finding on the same code, and lists for a judge every other rejection that may answer one. */
@Injectable()
export class ScreeningService {
  constructor(
    private readonly store: MemoryStore,
    private readonly sameness: SamenessService,
    private readonly sharing: SharingService,
    private readonly checkList: CheckListService,
  ) {}

  /** Reads the records and never the index, so a rejection holds whatever state that is in. */
  async screen(
    { scope, findings }: InputOf<typeof ScreenFindings>,
    committed: readonly Rejection[],
  ): Promise<Screened> {
    const rejections = [...(await this.store.rejections(scope)), ...committed];
    const stopping = await this.stoppingChecks(scope, findings, rejections);
    const raised = new Set(findings.map(({ id }) => id));
    const withheld: RejectionMatch[] = [];
    const open: Placed[] = [];
    for (const finding of await this.withoutAccepted(scope, findings)) {
      const near = rejections
        .map((rejection) => ({
          rejection,
          place: placeOf(finding, rejection, raised.has(rejection.verdict?.finding.id ?? '')),
        }))
        .filter(({ place }) => place !== 'elsewhere');
      // By words alone at first, so that a plain repeat does not wait for the embedding model.
      const own = rejectionOf({ finding, near }, 'same-code', () => undefined) ?? stopping.get(finding);
      if (own) withheld.push(matchOf(finding, own));
      else if (!isSecurityFinding(finding)) open.push({ finding, near });
    }
    if (open.length === 0) return { withheld, doubtful: [], notices: [] };

    const suggestions = [...rejections, ...(await this.sharedWith(scope))]
      .filter((rejection) => !isErased(rejection))
      .map(suggestionOf);
    const rest = await this.byMeaning(open, suggestions);
    return { ...rest, withheld: [...withheld, ...rest.withheld] };
  }

  private async byMeaning(open: readonly Placed[], suggestions: readonly Suggestion[]): Promise<Screened> {
    const candidates = open.map(({ finding, near }) => {
      const isNear = ({ rejection }: Suggestion): boolean => near.some((one) => one.rejection === rejection);
      const mayHold = (one: Suggestion): boolean => !isNear(one) && mayHoldElsewhere(one.rejection, finding);
      const far = closestByWords(finding, suggestions.filter(mayHold));
      return { finding, near, far, nearest: closestByWords(finding, suggestions.filter(isNear)) };
    });
    const { cosine, notices } = await this.sameness.meaningOf(
      candidates.flatMap(({ finding, far, nearest }) =>
        [...(isCrowded(far) ? far : []), ...nearest].flatMap(({ text }) => [textOf(finding), text]),
      ),
    );

    const withheld: RejectionMatch[] = [];
    const doubtful: Doubt[] = [];
    for (const { finding, near, far, nearest } of candidates) {
      const own = rejectionOf({ finding, near }, 'same-code', cosine);
      if (own) {
        withheld.push(matchOf(finding, own));
        continue;
      }
      const edited = rejectionOf({ finding, near }, 'edited-code', cosine);
      const nearby = nearest
        .map(({ rejection }) => rejection)
        .filter(({ verdict }) => verdict && !isSecurityFinding(verdict.finding));
      const asked = new Set([
        ...(edited ? [edited] : []),
        ...nearby.slice(0, NEARBY),
        ...shortlist(finding, far, cosine),
      ]);
      for (const rejection of asked) doubtful.push(doubtOf(finding, rejection, rejection === edited));
    }
    return { withheld, doubtful, notices };
  }

  /** An accepted finding is one that the team wants to hear, whatever it resembles. */
  private async withoutAccepted(scope: string, findings: readonly FindingFacts[]): Promise<FindingFacts[]> {
    const idOf = ({ id }: FindingFacts): string => verdictId('acceptance', id);
    const acceptances = await this.store.getMany(scope, findings.map(idOf));
    return findings.filter(
      (finding) => !acceptances.some(({ id, status }) => id === idOf(finding) && status === 'active'),
    );
  }

  /** For each finding of a check that rejections have turned off, the rejection that did it. */
  private async stoppingChecks(
    scope: string,
    findings: readonly FindingFacts[],
    rejections: readonly Rejection[],
  ): Promise<Map<FindingFacts, Rejection | undefined>> {
    const ofChecks = findings.filter((finding) => finding.source === 'check' && !isSecurityFinding(finding));
    if (ofChecks.length === 0 || rejections.length === 0) return new Map();
    const stopped = (await this.checkList.list({ scope, onlyActive: false })).filter(
      ({ check }) => check.byRejections,
    );
    return new Map(
      ofChecks.map((finding) => {
        const lesson = stopped.find(({ id }) => finding.citedMemoryIds.includes(id));
        return [finding, lesson && disablingRejection(lesson.check, rejections)?.rejection];
      }),
    );
  }

  private async sharedWith(scope: string): Promise<Rejection[]> {
    const shares = await this.sharing.sharedWith(scope);
    const shared = await Promise.all(shares.map(({ owner, ids }) => this.store.getMany(owner, ids)));
    return shared
      .flat()
      .filter((memory) => memory.kind === 'rejection')
      .filter(({ status }) => status === 'active');
  }
}

/** The rejection of this very finding, at that place. An id alone is not enough: another data folder may have given it out. */
function rejectionOf({ finding, near }: Placed, at: Place, cosine: Cosine): Rejection | undefined {
  return near.find(({ rejection: { verdict }, place }) => {
    if (place !== at || !verdict) return false;
    const rejected = verdict.finding;
    if ([finding, rejected].some(isSecurityFinding) && !verdict.codeHashes.includes(finding.codeHash))
      return false;
    if (isSecurityFinding(finding) && !isSecurityFinding(rejected)) return false;
    // A finding that an earlier push raised may have lost its words too.
    if (isErased(finding)) return rejected.id === finding.id;
    if (isErased(rejected)) return place === 'same-code' && verdict.titleDigest === titleDigest(finding);
    return compare(finding, rejected, cosine(textOf(finding), textOf(rejected))).same;
  })?.rejection;
}

function matchOf(finding: FindingFacts, rejection: Rejection): RejectionMatch {
  return { findingId: finding.id, reason: describeVerdict(rejection), memoryId: rejection.id };
}

function doubtOf(finding: FindingFacts, rejection: Rejection, standsUnjudged: boolean): Doubt {
  const { title, text, reason, reach, path, symbol, code, verdict } = rejection;
  const rejected = { title, text, reason, reach, path, symbol, code, around: verdict?.finding.around };
  return { ...matchOf(finding, rejection), rejected, standsUnjudged };
}
