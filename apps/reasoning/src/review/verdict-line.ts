import { Severity, type Review } from '@precedent/contracts';
import { counted } from './coverage.js';

type Outcome = Pick<Review, 'status' | 'model' | 'findings' | 'questions' | 'files'>;

/** Written by code, so that nothing in a change can talk a review into approving it. */
export function verdictLine(review: Outcome): string {
  const { status, model, files } = review;
  const advice = adviceOn(review);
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

function adviceOn({ status, findings, questions }: Outcome): string | undefined {
  const worst = Severity.options.find((severity) =>
    findings.some((finding) => finding.severity === severity),
  );
  const count = findings.filter(({ severity }) => severity === worst).length;
  if (worst === 'blocker') return `${counted(count, 'blocker')} to resolve before this merges.`;
  if (worst === 'major') return `${counted(count, 'major finding')} worth fixing before this merges.`;
  if (worst === 'minor') {
    return counted(count, 'minor finding') + (status === 'complete' ? ', and nothing serious.' : ' so far.');
  }
  return questions.length > 0 ? `${counted(questions.length, 'question')} for the author.` : undefined;
}

function join(...sentences: (string | undefined)[]): string {
  return sentences.filter(Boolean).join(' ');
}
