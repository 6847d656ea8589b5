import { posix } from 'node:path';
import type { Citation, Finding } from '@precedent/contracts';
import { printableName } from '../printable.js';
import { excerptOf, placeOf, rankOf, remarksOn, suggestionOf } from '../wording/findings.js';
import { labelOf } from '../wording/precedents.js';
import { codeBlock, codeSpan, inline, paragraphs } from './escape.js';
import { link } from './link.js';

export const RANK_NAMES = {
  blocker: 'Blocker',
  major: 'Major',
  minor: 'Minor',
  convention: 'Convention',
} as const;
const MAX_EXCERPT_COLUMNS = 500;

/** A fixed list, because a host draws or applies blocks named `mermaid`, `math` or `suggestion`. */
const HIGHLIGHTED = new Set(
  'c cpp cs css go html java js json jsx kt php py rb rs sh sql swift toml ts tsx xml yaml yml'.split(' '),
);

export function findingBlocks(finding: Finding): string[] {
  return [
    `### ${RANK_NAMES[rankOf(finding)]}: ${inline(finding.title)}`,
    [codeSpan(placeOf(finding)), ...remarksOn(finding), `id ${codeSpan(printableName(finding.id))}`].join(
      ' · ',
    ),
    ...excerptBlocks(finding),
    ...adviceBlocks(finding),
  ];
}

/** What a finding says, for a reader who already sees its code. */
export function adviceBlocks(finding: Finding): string[] {
  return [
    ...paragraphs('**Impact:**', finding.impact),
    ...paragraphs('**Fix:**', finding.fix),
    ...suggestionBlocks(finding),
    ...citationBlocks(finding.citations),
  ];
}

/** The only links in a report: their addresses come from the memory, never from the model. */
/** A lesson and the remark that it came from lead to the same comment, which is linked once. */
export function citationBlocks(citations: readonly Citation[]): string[] {
  return citations
    .filter(({ url }, at) => !url || citations.findIndex((other) => other.url === url) === at)
    .map((citation) => `**Cites:** ${citationLink(citation)}`);
}

export function citationLink(citation: Citation): string {
  return link(labelOf(citation), citation.url);
}

function excerptBlocks(finding: Finding): string[] {
  const rows = excerptOf(finding).map(({ number, sign, flagged, text }) => {
    const code =
      text.length > MAX_EXCERPT_COLUMNS ? `${text.slice(0, MAX_EXCERPT_COLUMNS).toWellFormed()}…` : text;
    return `${sign} ${number} ${flagged ? '>' : '|'}${code && ` ${code}`}`;
  });
  return rows.length > 0 ? [codeBlock(rows.join('\n'), 'diff')] : [];
}

function suggestionBlocks(finding: Finding): string[] {
  const suggestion = suggestionOf(finding);
  if (!suggestion) return [];
  if (suggestion.code === undefined) return [`${suggestion.action}.`];
  const extension = posix.extname(finding.path).slice(1);
  return [`${suggestion.action}:`, codeBlock(suggestion.code, HIGHLIGHTED.has(extension) ? extension : '')];
}
