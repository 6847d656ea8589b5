// What verdicts and outcomes do to the memories that their findings cited. It is worked out afresh from the verdicts that
// stand, and never added up, so a verdict that is undone counts for nothing.
import { isLesson, type FindingFacts, type MemoryRecord, type Rejection } from '@precedent/contracts';
import { revise } from '../checks/check-drafts.js';
import { countsAgainstCheck, underRejections } from '../checks/rejected-checks.js';
import { bookkeeping, MAX_OBJECTIONS, retire, retiredFor, revision } from '../life-cycle/transitions.js';
import type { Draft, Note } from '../store/draft.js';
import { isIgnoredTooOften } from './outcomes.js';

const TOO_OFTEN = `${MAX_OBJECTIONS} findings in a row cited it, and were rejected.`;
const IGNORED = 'The findings that cited it were ignored in too many pull requests in a row.';

/** The verdicts in force. */
export interface VerdictsInForce {
  readonly rejections: readonly Rejection[];
  /** When each accepted finding was accepted, by its id. */
  readonly accepted: ReadonlyMap<string, string>;
}

type Counted = Pick<MemoryRecord, 'objections' | 'judged'>;

export function judgedBy({ objections, judged = objections }: Counted): readonly string[] {
  return judged;
}

/** The findings that got a verdict which counts for or against a memory or its check. */
export function findingsJudgedOn(memory: MemoryRecord): string[] {
  const check = isLesson(memory) ? memory.check : undefined;
  return [...judgedBy(memory), ...(check ? judgedBy(check) : [])];
}

/**
 * Notes that a finding which cited the memory has a new verdict. A check may be too broad while its lesson holds, so
 * rejecting its finding counts against the check alone.
 */
export function noteVerdict(
  id: string,
  finding: Pick<FindingFacts, 'id' | 'source'>,
  isRejected: boolean,
  by: string,
): Draft[] {
  const last = <T extends Counted>(counted: T): T => ({
    ...counted,
    judged: [...judgedBy(counted).filter((other) => other !== finding.id), finding.id],
  });
  const ofCheck = (memory: MemoryRecord): MemoryRecord | undefined =>
    isLesson(memory) && memory.check ? { ...memory, check: last(memory.check) } : undefined;

  const isOfCheck = finding.source === 'check';
  if (!isRejected) return [bookkeeping(id, last), ...(isOfCheck ? [bookkeeping(id, ofCheck)] : [])];
  return isOfCheck
    ? [
        revision(
          id,
          'check-questioned',
          { by, reason: `Its check raised finding ${finding.id}, which was rejected.` },
          ofCheck,
        ),
      ]
    : [revision(id, 'questioned', { by, reason: `Finding ${finding.id} cited it, and was rejected.` }, last)];
}

/** Retires a memory or brings it back, and turns its check off or on, as the verdicts in force now say. */
export function recount(id: string, inForce: VerdictsInForce, note: Note): Draft[] {
  const { rejections, accepted } = inForce;
  const withRun = <T extends Counted>(counted: T, against: readonly Rejection[]): T => {
    const judged = [...judgedBy(counted)];
    const sinceAccepted = judged.slice(judged.findLastIndex((finding) => accepted.has(finding)) + 1);
    const objections = sinceAccepted.filter((finding) =>
      against.some(({ verdict }) => verdict?.finding.id === finding),
    );
    return judged.length === 0 ? counted : { ...counted, judged, objections };
  };
  const againstMemory = rejections.filter(({ verdict }) => verdict?.finding.source !== 'check');
  const switchCheck = (action: 'check-disabled' | 'check-enabled', to: 'disabled' | 'active'): Draft =>
    revise(id, action, note, (check) => {
      const now = check && underRejections(check, rejections);
      return now?.status === to && check?.status !== to ? now : undefined;
    });
  const rejected = new Set(rejections.flatMap(({ verdict }) => verdict?.finding.id ?? []));
  const isRejected = ({ objections }: MemoryRecord): boolean => objections.length >= MAX_OBJECTIONS;
  const isIgnored = (memory: MemoryRecord): boolean => isIgnoredTooOften(memory, accepted, rejected);

  return [
    bookkeeping(id, (memory) => withRun(memory, againstMemory)),
    bookkeeping(id, (memory) =>
      isLesson(memory) && memory.check
        ? { ...memory, check: withRun(memory.check, rejections.filter(countsAgainstCheck)) }
        : undefined,
    ),
    retire(id, { ...note, reason: TOO_OFTEN }, isRejected),
    retire(id, { ...note, reason: IGNORED }, isIgnored),
    revision(id, 'restored', note, (memory) =>
      (retiredFor(memory, TOO_OFTEN) || retiredFor(memory, IGNORED)) &&
      !isRejected(memory) &&
      !isIgnored(memory)
        ? { ...memory, status: 'active' }
        : undefined,
    ),
    switchCheck('check-disabled', 'disabled'),
    switchCheck('check-enabled', 'active'),
  ];
}
