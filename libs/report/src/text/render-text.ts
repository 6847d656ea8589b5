import type { Review } from '@precedent/contracts';
import { printableName } from '../printable.js';
import { FEEDBACK_COMMAND, placeOf, ranked } from '../wording/findings.js';
import { atRiskIn, moreOf, reasonsOf } from '../wording/impact.js';
import { relatedPrecedents } from '../wording/precedents.js';
import { coverageOf, digits, isInDoubt, readerOf, tallyOf, usageOf, warningOf } from '../wording/summary.js';
import { unreviewedIn } from '../wording/unreviewed.js';
import { citationLines, findingLines } from './finding-lines.js';
import { INDENT, Page, spaced, type Style } from './page.js';

export interface TextOptions {
  color: boolean;
  /** The terminal's columns. */
  width: number;
}

const BULLET = `${INDENT}- `;
const UNDER_BULLET = INDENT + INDENT;
const STATUS_COLORS = { complete: undefined, partial: 'yellow', failed: 'red' } as const;
const RISK_COLORS = { green: 'green', amber: 'yellow', red: 'red' } as const;

/** For a terminal, where the last lines are the first to be seen: so the summary comes last. */
export function renderText(review: Review, { color, width }: TextOptions): string {
  const page = new Page(color, width);
  const bullets = (items: readonly string[], style?: Style): string[] =>
    items.flatMap((item) => page.prose(item, { lead: BULLET, style }));
  const section = (title: string, lines: readonly string[]): string[] =>
    lines.length > 0 ? [page.paint('bold', title), ...lines] : [];

  const lines = spaced([
    headerLines(review, page),
    ...ranked(review.findings).map((finding) => findingLines(finding, page)),
    section('Questions for the author', bullets(review.questions)),
    section('Impact', impactLines(review, page)),
    section('Withheld by memory', withheldLines(review, page)),
    section('Related precedents', precedentLines(review, page)),
    section('Not reviewed', unreviewedLines(review, page)),
    section('Notices', bullets(review.notices)),
    section('Problems', bullets(otherProblems(review), STATUS_COLORS[review.status])),
    summaryLines(review, page),
    feedbackLines(review, page),
  ]);
  return `${lines.join('\n')}\n`;
}

function headerLines(review: Review, page: Page): string[] {
  const warning = warningOf(review);
  return [
    ...page.prose(review.title.trim() ? `Review: ${printableName(review.title)}` : 'Review', {
      style: 'bold',
    }),
    ...page.prose(printableName(`${review.scope} · ${readerOf(review)}`), { style: 'dim' }),
    ...(warning ? page.prose(warning, { style: STATUS_COLORS[review.status] }) : []),
  ];
}

function impactLines({ impact }: Review, page: Page): string[] {
  const atRisk = atRiskIn(impact);
  if (!atRisk) return [];
  return [
    ...page.prose(atRisk.headline, { lead: INDENT }),
    ...atRisk.listed.flatMap((node) => [
      ...page.prose(`${node.risk}: ${printableName(node.path)}`, {
        lead: BULLET,
        style: RISK_COLORS[node.risk],
      }),
      ...page.prose(printableName(reasonsOf(node)), { lead: UNDER_BULLET, style: 'dim' }),
    ]),
    ...moreOf(atRisk).flatMap((more) => page.prose(more, { lead: INDENT, style: 'dim' })),
  ];
}

function withheldLines({ withheld }: Review, page: Page): string[] {
  return withheld.flatMap((item) => [
    ...page.prose(item.title, { lead: BULLET }),
    ...page.prose(item.reason, { lead: UNDER_BULLET }),
    ...page.prose(`${placeOf(item)} · id ${item.findingId}`, { lead: UNDER_BULLET, style: 'dim' }),
  ]);
}

function precedentLines(review: Review, page: Page): string[] {
  const { shown, more } = relatedPrecedents(review);
  return [
    ...shown.flatMap((precedent) => {
      const { kind, memoryId, paths, morePaths } = precedent;
      const files = paths.map(printableName).join(', ') + (morePaths > 0 ? ` and ${morePaths} more` : '');
      return [
        ...citationLines(precedent, BULLET, page),
        ...page.prose(`${kind} ${memoryId}${files && ` · bears on ${files}`}`, {
          lead: UNDER_BULLET,
          style: 'dim',
        }),
      ];
    }),
    ...(more > 0 ? page.prose(`and ${digits(more)} more`, { lead: INDENT, style: 'dim' }) : []),
  ];
}

function unreviewedLines(review: Review, page: Page): string[] {
  const { groups, footnote } = unreviewedIn(review);
  return [
    ...groups.flatMap(({ status, heading, paths, more }) => [
      ...page.prose(heading, { lead: BULLET, style: status === 'failed' ? 'yellow' : undefined }),
      ...[...paths.map(printableName), ...(more > 0 ? [`and ${digits(more)} more`] : [])].map(
        (line) => UNDER_BULLET + page.paint('dim', line),
      ),
    ]),
    ...(footnote ? page.prose(footnote, { lead: INDENT, style: 'dim' }) : []),
  ];
}

/** Leaves out those that "Not reviewed" has just given as a heading. */
function otherProblems(review: Review): string[] {
  const headings = unreviewedIn(review).groups.map(({ heading }) =>
    heading.replace(' failed: ', ' not reviewed: '),
  );
  return review.problems.filter((problem) => !headings.includes(problem));
}

function summaryLines(review: Review, page: Page): string[] {
  const isEmpty = review.status === 'complete' && review.model !== null && review.findings.length === 0;
  const inDoubt = isEmpty && isInDoubt(review);
  const color = inDoubt ? 'yellow' : isEmpty ? 'green' : STATUS_COLORS[review.status];
  const usage = usageOf(review);
  return [
    page.rule(),
    ...page.prose(tallyOf(review), {
      style: color ? ['bold', color] : 'bold',
    }),
    ...page.prose(review.verdict),
    ...page.prose(coverageOf(review), { style: 'dim' }),
    ...(usage.length > 0 ? page.prose(usage.join(' · '), { style: 'dim' }) : []),
  ];
}

function feedbackLines({ findings }: Review, page: Page): string[] {
  if (findings.length === 0) return [];
  return [
    ...page.prose('Agree or disagree? The next review remembers:', { style: 'dim' }),
    INDENT + FEEDBACK_COMMAND,
  ];
}
