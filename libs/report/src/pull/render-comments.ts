import type { Citation, Finding, TrackedFinding } from '@precedent/contracts';
import { codeBlock, codeSpan, inline, paragraphs } from '../markdown/escape.js';
import { adviceBlocks, citationLink, RANK_NAMES } from '../markdown/finding-blocks.js';
import { printable, printableName } from '../printable.js';
import { rankOf, remarksOn } from '../wording/findings.js';

const BANNER = /^> \*\*.*\*\*\s+/;

/** One finding, for a reader who sees its lines above it. */
export function renderFindingComment(finding: Finding, { suggestions }: { suggestions: boolean }): string {
  const { title, suggestion, side, id } = finding;
  const code = suggestion?.replace(/\r?\n$/, '');
  // What one click commits must be exactly what the model wrote, and what the reader sees.
  const oneClick = suggestions && side === 'new' && code && printable(code) === code;
  return [
    `**${RANK_NAMES[rankOf(finding)]}: ${inline(title)}**`,
    ...adviceBlocks(oneClick ? { ...finding, suggestion: undefined } : finding),
    ...(oneClick ? [codeBlock(code, 'suggestion')] : []),
    [
      ...remarksOn(finding),
      codeSpan(printableName(id)),
      `To disagree, reply ${codeSpan('@precedent reject <reason>')}`,
    ].join(' · '),
  ].join('\n\n');
}

/** A finding's comment, headed by what has become of it. */
export function withState(comment: string, { state, convention }: TrackedFinding, head: string): string {
  const commit = head.slice(0, 7);
  const banners = {
    open: '',
    fixed: `> **✅ Fixed in ${commit}.**\n\n`,
    outdated: `> **Outdated: ${convention ? 'no longer asked for' : 'this code is gone'} in ${commit}.**\n\n`,
    rejected: '> **Rejected. It will not be raised again.**\n\n',
  };
  return banners[state] + comment.replace(BANNER, '');
}

/** Untrusted text, such as a model's answer, as a reply in a thread. */
export function renderReply(text: string, citations: readonly Citation[] = []): string {
  const blocks = paragraphs('', text).map((block) => block.trimStart());
  return [
    ...blocks.filter(Boolean),
    ...citations.map((citation) => `**Cites:** ${citationLink(citation)}`),
  ].join('\n\n');
}
