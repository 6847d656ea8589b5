import { Severity, type Review } from '@precedent/contracts';
import { counted, IN_DOUBT } from '../notes/coverage.js';

interface Outcome extends Pick<Review, 'status' | 'model' | 'questions' | 'files'> {
  readonly findings: readonly { severity: Severity; convention?: boolean }[];
  readonly withheld?: Review['withheld'];
}

const DOUBT = 'The model raised a serious finding that could not be grounded, so check the change yourself.';

/** Written by code, so that nothing in a change can talk a review into approving it. */
export function verdictLine(review: Outcome): string {
  const { status, model, files } = review;
  const inDoubt = files.some(({ reason }) => reason === IN_DOUBT.reason);
  const advice = inDoubt ? join(adviceOn(review, false), DOUBT) : adviceOn(review, status === 'complete');
  if (status === 'failed')
    return join('The review failed, so it says nothing in favour of this change.', advice);
  if (files.length === 0) return advice ?? 'There is no change to review.';

  const unread = model === null ? 'No model read the code.' : undefined;
  if (status === 'partial') return join('The review is incomplete.', unread, advice);
  if (files.every((file) => file.status === 'skipped')) {
    return join(unread, advice ?? 'No file in this change needs a review.');
  }
  return join(unread, advice ?? (unread ? 'The checks that need none found nothing.' : 'Nothing to raise.'));
}

function adviceOn({ findings, questions, withheld = [] }: Outcome, isAll: boolean): string | undefined {
  const faults = findings.filter(({ convention }) => !convention);
  const worst = Severity.options.find((severity) => faults.some((fault) => fault.severity === severity));
  const count = faults.filter(({ severity }) => severity === worst).length;
  if (worst === 'blocker') return `${counted(count, 'blocker')} to resolve before this merges.`;
  if (worst === 'major') return `${counted(count, 'major finding')} worth fixing before this merges.`;
  if (worst === 'minor') {
    return counted(count, 'minor finding') + (isAll ? ', and nothing serious.' : ' so far.');
  }
  if (findings.length > 0)
    return `${counted(findings.length, 'thing')} that this team would ask for${isAll ? ', and no fault.' : '.'}`;
  const known = withheld.filter(({ url }) => url !== undefined).length;
  if (known > 0)
    return `Nothing new, but the code still has ${counted(known, 'issue')} that people have raised.`;
  return questions.length > 0 ? `${counted(questions.length, 'question')} for the author.` : undefined;
}

function join(...sentences: (string | undefined)[]): string {
  return sentences.filter(Boolean).join(' ');
}
