import type { Review } from '@precedent/contracts';
import { printableName } from '../printable.js';
import { FEEDBACK_COMMAND, placeOf, rankedFindings } from '../wording/findings.js';
import { relatedPrecedents } from '../wording/precedents.js';
import { coverageOf, digits, readerOf, tallyOf, usageOf, warningOf } from '../wording/summary.js';
import { unreviewedIn } from '../wording/unreviewed.js';
import { codeSpan, inline } from './escape.js';
import { citationLink, findingBlocks } from './finding-blocks.js';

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
    ...rankedFindings(review).flatMap(findingBlocks),
    ...section('Questions for the author', review.questions.map(inline)),
    ...section(
      'Withheld by memory',
      review.withheld.map(
        (item) => `${inline(item.title)} (${codeSpan(placeOf(item))})  \n  ${inline(item.reason)}`,
      ),
    ),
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

function section(title: string, items: readonly string[]): string[] {
  return items.length > 0 ? [`### ${title}`, items.map((item) => `- ${item}`).join('\n')] : [];
}

function precedentBlocks(review: Review): string[] {
  const { shown, more } = relatedPrecedents(review);
  const items = shown.map((precedent) => {
    const files = pathList(precedent.paths, precedent.morePaths);
    return `${inline(precedent.kind)}: ${citationLink(precedent)}${files && ` (bears on ${files})`}`;
  });
  return section('Related precedents', more > 0 ? [...items, `and ${digits(more)} more`] : items);
}

function unreviewedBlocks(review: Review): string[] {
  const { groups, footnote } = unreviewedIn(review);
  const items = groups.map(({ heading, paths, more }) => `${inline(heading)}  \n  ${pathList(paths, more)}`);
  return [...section('Not reviewed', items), ...(footnote ? [footnote] : [])];
}

function pathList(paths: readonly string[], more: number): string {
  return (
    paths.map((path) => codeSpan(printableName(path))).join(', ') +
    (more > 0 ? ` and ${digits(more)} more` : '')
  );
}
