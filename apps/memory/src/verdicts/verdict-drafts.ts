import type { GetFinding, OutputOf, Reach } from '@precedent/contracts';
import { lifeCycleOf, noteOf, type Draft } from '../store/draft.js';
import { verdictId } from '../store/ids.js';

export type Raised = OutputOf<typeof GetFinding>;

/** Who gave a verdict, why and when. */
export interface Given {
  readonly by?: string;
  readonly reason?: string;
  readonly createdAt: string;
}

/** What a verdict writes into histories. That of the verdict which it replaced has it too, which is how an undo finds that one. */
export function givenNote(kind: 'rejection' | 'acceptance', findingId: string): string {
  return `Finding ${findingId} was ${kind === 'rejection' ? 'rejected' : 'accepted'}.`;
}

/** Rejecting again without a new reason keeps the earlier one, with who gave it and when. */
export function rejectionDraft(raised: Raised, given: Given, reach: Reach | undefined): Draft {
  const { finding, reviewId, pr, url } = raised;
  const id = verdictId('rejection', finding.id);
  return {
    id,
    note: { ...noteOf(given.by, givenNote('rejection', finding.id)), action: 'edited' },
    apply(current) {
      const earlier = current?.kind === 'rejection' && current.status === 'active' ? current : undefined;
      const stands = earlier && [undefined, earlier.reason].includes(given.reason);
      const { by, reason, createdAt } = stands ? earlier : given;
      const codeHashes = [...new Set([...(earlier?.verdict?.codeHashes ?? []), finding.codeHash])];
      return {
        ...lifeCycleOf(current),
        ...subjectOf(raised),
        ...{ id, by, reason, createdAt },
        kind: 'rejection',
        status: 'active',
        reach: reach ?? (stands ? earlier.reach : undefined),
        verdict: { reviewId, finding, codeHashes },
        evidence: [{ pr, url, by, at: createdAt }],
        wordedFrom: [],
      };
    },
  };
}

export function acceptanceDraft(raised: Raised, given: Given): Draft {
  const findingId = raised.finding.id;
  const id = verdictId('acceptance', findingId);
  return {
    id,
    note: { ...noteOf(given.by, givenNote('acceptance', findingId)), action: 'edited' },
    apply: (current) =>
      current?.status === 'active' && given.reason === undefined
        ? current
        : {
            ...lifeCycleOf(current),
            ...subjectOf(raised),
            ...given,
            id,
            findingId,
            citedMemoryIds: raised.finding.citedMemoryIds,
            kind: 'acceptance',
            status: 'active',
          },
  };
}

interface Subject extends Pick<Raised, 'author' | 'pr' | 'url'> {
  readonly title: string;
  readonly text: string;
  readonly path: string;
  readonly code: string;
  readonly symbol?: string;
}

function subjectOf({ finding, author, pr, url }: Raised): Subject {
  const { title, impact, fix, path, quote: code, symbol } = finding;
  return { title, text: `${impact}\n${fix}`.trim(), path, code, symbol, author, pr, url };
}
