import type { Review } from '@precedent/contracts';
import { counted, coverageOf, readerOf, tallyOf, usageOf, warningOf } from '../wording/summary.js';
import { unreviewedIn } from '../wording/unreviewed.js';
import { lengthOf, section, SLACK_LIMITS, smallPrint, type Block, type SlackPost } from './blocks.js';
import {
  findingBlocks,
  headline,
  listedFindings,
  type ListedFinding,
  type ThreadStanding,
} from './findings.js';
import { inline, link, list } from './mrkdwn.js';

export interface SummaryContext {
  readonly standings: readonly ThreadStanding[];
  /** Where the review is on its pull request. */
  readonly pullUrl?: string | undefined;
  readonly consoleUrl?: string | undefined;
  /** What else the thread should know, in plain words. */
  readonly notes?: readonly string[];
}

interface Listing {
  readonly blocks: readonly Block[];
  /** How many findings they show. */
  readonly shown: number;
}

/** Each finding says less before any is left out. */
const ROOM_FOR_DETAILS = [2100, 1200, 600, 300, 0];

/** One layout for pull requests and snippets, within Slack's limits whatever the review holds. */
export function renderSlackSummary(review: Review, context: SummaryContext): SlackPost {
  const findings = listedFindings(review);
  const standingOf = (id: string): ThreadStanding | undefined =>
    context.standings.find((one) => one.id === id);
  const isSettled =
    review.status === 'complete' &&
    findings.length > 0 &&
    findings.every(({ id }) => (standingOf(id)?.state ?? 'open') !== 'open');
  const verdict = isSettled ? 'Nothing that this review found is still open.' : review.verdict;
  const { text, blocks: top } = heading(review, tallyOf({ ...review, findings }), verdict, context);
  const head = [...top, ...section(list('*Problems*', lines(review.problems), 900))];
  const tail = closing(review, context);

  const layout = (listed: readonly Block[], shown: number): Block[] => [
    ...head,
    ...listed,
    ...section(shown < findings.length ? overflow(findings.length - shown, context) : ''),
    ...tail,
  ];
  const most = Math.floor((SLACK_LIMITS.blocks - head.length - tail.length - 1) / 2);
  /** Adds as many of `more` as fit after what is listed. */
  const extend = (before: Listing, more: readonly ListedFinding[]): Listing => {
    for (let count = Math.min(more.length, most - before.shown); count > 0; count--) {
      const shown = before.shown + count;
      const blocks = ROOM_FOR_DETAILS.values()
        .map((room) => more.slice(0, count).flatMap((one) => findingBlocks(one, standingOf(one.id), room)))
        .map((added) => [...before.blocks, ...added])
        .find((listed) => lengthOf(layout(listed, shown)) <= SLACK_LIMITS.message);
      if (blocks) return { blocks, shown };
    }
    return before;
  };
  // Conventions get only the room that faults leave.
  const faults = findings.filter(({ convention }) => !convention);
  const first = extend({ blocks: [], shown: 0 }, faults);
  const { blocks, shown } =
    first.shown < faults.length ? first : extend(first, findings.slice(faults.length));
  return { text, blocks: layout(blocks, shown) };
}

/** For a channel that did not ask: titles only, and nothing to press. */
export function renderSlackAnnouncement(review: Review, context: SummaryContext): SlackPost {
  const open = listedFindings(review).flatMap((finding) => {
    const standing = context.standings.find(({ id }) => id === finding.id);
    return (standing?.state ?? 'open') === 'open' ? { ...finding, standing } : [];
  });
  const { text, blocks } = heading(review, tallyOf({ ...review, findings: open }), review.verdict, context);
  const titles = open.map((finding) => headline(finding, finding.standing));
  return {
    // A mention under the announcement finds its pull request here.
    text: `${text} ${inline(context.pullUrl ?? '', 400)}`,
    blocks: [
      ...blocks,
      ...section(list('*Findings*', titles, SLACK_LIMITS.section)),
      ...footer(review, context),
    ],
  };
}

function heading(review: Review, tally: string, verdict: string, { pullUrl }: SummaryContext): SlackPost {
  const ref = review.pull?.ref;
  const name = ref ? `${ref.owner}/${ref.name}#${ref.number} ${review.title}` : review.title || 'Snippet';
  const said = [`*${link(name, pullUrl, 250)}*`, `*${tally}*`, inline(verdict, 300), warningOf(review)];
  return {
    text: inline(`${name}: ${tally}. ${verdict}`, 800),
    blocks: section(said.filter(Boolean).join('\n')),
  };
}

function closing(review: Review, context: SummaryContext): Block[] {
  const unread = unreviewedIn(review).groups.map(
    ({ heading, paths, more }) => `${heading} (${paths.join(', ')}${more > 0 ? ', …' : ''})`,
  );
  const withheld = review.withheld.map(({ title, reason, url }) =>
    url ? `${link(title, url, 200)}: raised by a person already` : inline(`${title}: ${reason}`, 300),
  );
  const asking = '*Questions for the author.* Answer in this thread, and I will review it again.';
  return [
    ...section(list(asking, lines(review.questions, 400), 1400)),
    ...section(list('*Not reviewed*', lines(unread), 700)),
    ...section(list('*Withheld*', withheld, 900)),
    ...smallPrint(list('*Notices*', lines([...(context.notes ?? []), ...review.notices]), 1000)),
    ...footer(review, context),
  ];
}

function footer(review: Review, { consoleUrl }: SummaryContext): Block[] {
  const commit = review.pull ? [`As of ${review.pull.head.slice(0, 7)}`] : [];
  const facts = [...commit, coverageOf(review), readerOf(review), ...usageOf(review)].join(' · ');
  const page = consoleUrl && `${consoleUrl}/reviews/${encodeURIComponent(review.id)}`;
  return smallPrint([...(page ? [link('The whole review', page, 20)] : []), inline(facts, 300)].join(' · '));
}

function overflow(count: number, { pullUrl, consoleUrl }: SummaryContext): string {
  const where = consoleUrl ? 'See the whole review, below.' : 'Send a smaller part to see the rest.';
  return `${counted(count, 'more finding')} did not fit here. ${pullUrl ? 'See the pull request.' : where}`;
}

function lines(texts: readonly string[], room = 300): string[] {
  return texts.map((text) => inline(text, room));
}
