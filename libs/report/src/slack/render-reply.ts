import type { Citation } from '@precedent/contracts';
import { labelOf } from '../wording/precedents.js';
import { section, SLACK_LIMITS, smallPrint, type SlackPost } from './blocks.js';
import { inline, link, list, prose } from './mrkdwn.js';

/** Untrusted text, such as a model's answer, with its citations numbered from 1. */
export function renderSlackReply(
  words: string,
  citations: readonly (Citation & { quote?: string })[] = [],
): SlackPost {
  const text = prose(words, SLACK_LIMITS.section) || 'I have no answer to that.';
  const sources = citations.map(
    ({ quote, ...cited }, at) =>
      `[${at + 1}] ${link(labelOf(cited), cited.url, 150)}${quote ? `: “${inline(quote, 200)}”` : ''}`,
  );
  return { text, blocks: [...section(text), ...smallPrint(list('*Cites*', sources, SLACK_LIMITS.section))] };
}
