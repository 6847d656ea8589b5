import {
  SLACK_ACTIONS,
  type Finding,
  type FindingStanding,
  type Review,
  type TrackedFinding,
} from '@precedent/contracts';
import { RANK_NAMES } from '../markdown/finding-blocks.js';
import { placeOf, ranked, rankOf, suggestionOf } from '../wording/findings.js';
import { labelOf } from '../wording/precedents.js';
import { section, type Block, type Button } from './blocks.js';
import { codeBlock, codeSpan, link, prose } from './mrkdwn.js';

/** `opinion` is what the thread made of a finding that is still open. */
export interface ThreadStanding extends FindingStanding {
  readonly opinion?: 'accepted' | 'disputed';
}

export type ListedFinding = Finding | TrackedFinding;

const STATES = { fixed: '✅ Fixed', outdated: 'Outdated', rejected: 'Rejected' } as const;
const OPINIONS = { accepted: 'Accepted', disputed: 'Disputed in this thread' } as const;

/** A review's findings, and those that earlier pushes left open, most severe first and conventions last. */
export function listedFindings({ findings, pull }: Review): ListedFinding[] {
  const earlier = (pull?.tracking?.findings ?? []).filter(
    ({ id, state }) => state === 'open' && !findings.some((finding) => finding.id === id),
  );
  return ranked([...findings, ...earlier]);
}

export function headline(finding: ListedFinding, standing: ThreadStanding | undefined, room = 200): string {
  const { state = 'open', opinion, url } = standing ?? {};
  return [
    `*${RANK_NAMES[rankOf(finding)]}:* ${link(finding.title, url, room)}`,
    codeSpan(placeOf(finding), room / 2),
    state === 'open' ? opinion && `_${OPINIONS[opinion]}_` : `_${STATES[state]}_`,
  ]
    .filter(Boolean)
    .join(' · ');
}

/** `room` is for what follows the headline. */
export function findingBlocks(
  finding: ListedFinding,
  standing: ThreadStanding | undefined,
  room: number,
): Block[] {
  const state = standing?.state ?? 'open';
  // An earlier review may have been told its author's patterns, so its words stay on the pull request.
  const details = state === 'open' && 'excerpt' in finding && room > 0 ? detailsOf(finding, room) : [];
  const buttons = [
    ...(state === 'rejected' || standing?.opinion !== 'accepted' ? [button('accept', finding.id)] : []),
    ...(state === 'open' ? [button('reject', finding.id)] : []),
  ];
  const isGone = state === 'fixed' || state === 'outdated';
  return [
    ...section([headline(finding, standing), ...details].join('\n')),
    ...(isGone ? [] : [{ type: 'actions' as const, elements: buttons }]),
  ];
}

function detailsOf(finding: Finding, room: number): string[] {
  const { impact, fix, ambiguous, citations } = finding;
  const share = Math.floor(room / 3);
  const lines = [
    `*Impact${ambiguous ? ', if it applies' : ''}:* ${prose(impact, share)}`,
    ...(fix ? [`*Fix:* ${prose(fix, share)}`] : []),
  ];
  const { action, code } = suggestionOf(finding) ?? {};
  // These are shown whole or not at all: half a suggestion would be wrong code.
  const extras = [
    ...citations.map((cited) => `*Cites:* ${link(labelOf(cited), cited.url, 150)}`),
    ...(action ? [code === undefined ? `${action}.` : `${action}:\n${codeBlock(code, Infinity)}`] : []),
  ];
  for (const extra of extras) if ([...lines, extra].join('\n').length <= room) lines.push(extra);
  return lines;
}

function button(action: keyof typeof SLACK_ACTIONS, findingId: string): Button {
  const text = action === 'accept' ? 'Accept' : 'Reject';
  return {
    type: 'button',
    text: { type: 'plain_text', text },
    action_id: SLACK_ACTIONS[action],
    value: findingId,
  };
}
