import type { Finding, Review, TrackedFinding } from '@precedent/contracts';
import { codeSpan, inline } from '../markdown/escape.js';
import { citationBlocks, findingBlocks } from '../markdown/finding-blocks.js';
import { impactBlocks } from '../markdown/impact-blocks.js';
import { link } from '../markdown/link.js';
import { precedentBlocks, section, unreviewedBlocks, withheldBlocks } from '../markdown/sections.js';
import { printableName } from '../printable.js';
import { placeOf } from '../wording/findings.js';
import { coverageOf, readerOf, tallyOf, usageOf } from '../wording/summary.js';

export interface Standing extends TrackedFinding {
  /** Of its own comment. One that has none is told in full in the summary. */
  readonly url?: string;
}

const CUT = 'There is more than a comment can hold. `precedent review` with this URL prints all of it.';

/** The state of a whole pull request, as of its latest review. The most needed parts are the last to be cut. */
export function renderSummary(
  review: Review,
  standings: readonly Standing[],
  maxCharacters: number,
  traits = { mermaid: false },
): string {
  const open = standings.filter(({ state }) => state === 'open');
  const closed = standings.filter(({ state }) => state !== 'open');
  const head = [
    `## Precedent: ${tallyOf({ ...review, findings: open })}`,
    inline(review.verdict),
    ...(review.status === 'complete'
      ? []
      : [`> To try again, push or comment ${codeSpan('@precedent review')}`]),
  ];
  const commit = review.pull ? [`As of ${review.pull.head.slice(0, 7)}`] : [];
  const foot = [
    '---',
    [...commit, coverageOf(review), readerOf(review), ...usageOf(review)].map(inline).join(' · '),
  ];
  const { conventions = [], faults = [] } = Object.groupBy(open, ({ convention }) =>
    convention ? 'conventions' : 'faults',
  );
  const homeless = faults.filter(({ url }) => url === undefined);
  const body = [
    ...section('Problems', review.problems.map(inline)),
    ...section(
      'Findings',
      faults.filter(({ url }) => url !== undefined).map((one) => entry(one.severity, one)),
    ),
    ...section('Questions for the author', review.questions.map(inline)),
    ...unreviewedBlocks(review),
    ...(homeless.length > 0 ? ['## Findings with no line to comment on'] : []),
    ...homeless.flatMap((one) => findingBlocks(inFull(one, review))),
    ...withheldBlocks(review),
    ...section("What this team's reviewers would ask for", [
      ...conventions.filter(({ url }) => url !== undefined).map((one) => entry('convention', one)),
      ...conventions.filter(({ url }) => url === undefined).map((one) => folded(inFull(one, review))),
    ]),
    ...(open.some(({ url }) => url === undefined)
      ? [`To disagree with one that has an id here, comment ${codeSpan('@precedent reject <id> <reason>')}`]
      : []),
    ...section(
      'No longer open',
      closed.map((one) => entry(one.state, one)),
    ),
    ...(review.model === null ? precedentBlocks(review) : []),
    ...section('Notices', review.notices.map(inline)),
    ...impactBlocks(review, traits),
  ];
  const room = maxCharacters - [...head, CUT, ...foot].join('\n\n').length;
  return [...head, ...fitting(body, room), ...foot].join('\n\n');
}

function entry(word: string, finding: Standing): string {
  return `${word}: ${link(finding.title, finding.url)} (${codeSpan(placeOf(finding))})`;
}

/** A convention that has no comment of its own, as one item of a list. */
function folded(finding: Finding): string {
  const { id, title, fix, citations } = finding;
  return [
    `convention: ${inline(title)} (${codeSpan(placeOf(finding))}, id ${codeSpan(printableName(id))})`,
    ...(fix ? [`**Fix:** ${inline(fix)}`] : []),
    ...citationBlocks(citations),
  ].join('  \n  ');
}

/** Of a finding from an earlier push, only what was tracked is known. */
function inFull(tracked: TrackedFinding, { findings }: Review): Finding {
  const bare = { endLine: tracked.line, inDiff: false, ambiguous: false, citations: [], excerpt: [] };
  return findings.find(({ id }) => id === tracked.id) ?? { convention: false, ...tracked, ...bare };
}

/** Cuts between blocks or the items of a list, so that no code block is left open. */
function fitting(blocks: readonly string[], room: number): string[] {
  const kept: string[] = [];
  let left = room;
  for (const block of blocks) {
    if (block.length + 2 > left) {
      const items = block.startsWith('- ')
        ? block.slice(0, Math.max(0, block.lastIndexOf('\n- ', left - 2)))
        : '';
      return [...kept, ...(items ? [items] : []), CUT];
    }
    kept.push(block);
    left -= block.length + 2;
  }
  return kept;
}
