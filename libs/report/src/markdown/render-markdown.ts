import type { Review } from '@precedent/contracts';
import { FEEDBACK_COMMAND, ranked } from '../wording/findings.js';
import { coverageOf, readerOf, tallyOf, usageOf, warningOf } from '../wording/summary.js';
import { codeSpan, inline } from './escape.js';
import { findingBlocks } from './finding-blocks.js';
import { impactBlocks } from './impact-blocks.js';
import { precedentBlocks, section, unreviewedBlocks, withheldBlocks } from './sections.js';

/** For a page, which is read from the top: so the summary and any problems come first. */
export function renderMarkdown(review: Review): string {
  const warning = warningOf(review);
  const title = inline(review.title);
  const blocks = [
    title ? `## Review: ${title}` : '## Review',
    `**${tallyOf(review)}**`,
    inline(review.verdict),
    ...(warning ? [`> ${warning}`] : []),
    ...section('Problems', review.problems.map(inline)),
    ...ranked(review.findings).flatMap(findingBlocks),
    ...section('Questions for the author', review.questions.map(inline)),
    ...impactBlocks(review, { mermaid: false }),
    ...withheldBlocks(review),
    ...precedentBlocks(review),
    ...unreviewedBlocks(review),
    ...section('Notices', review.notices.map(inline)),
    '---',
    [coverageOf(review), readerOf(review), ...usageOf(review)].map(inline).join(' · '),
    ...(review.findings.length > 0
      ? [`Agree or disagree? The next review remembers: ${codeSpan(FEEDBACK_COMMAND)}`]
      : []),
  ];
  return `${blocks.join('\n\n')}\n`;
}
