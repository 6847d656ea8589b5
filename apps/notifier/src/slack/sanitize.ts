import { mrkdwn, withoutPings, type Block, type SlackPost } from '@precedent/report';

/** Rendering escapes all that others wrote, so a link that is still whole is one that code built. */
const LINK_OR_BRACKET = /<https?:\/\/[^\s<>|]+\|[^<>]+>|[<>]/g;
const ENTITIES: Readonly<Record<string, string>> = { '<': '&lt;', '>': '&gt;' };

/** Removes pings and stray markup just before sending. It changes nothing that was rendered properly. */
export function sanitized({ text, blocks }: SlackPost): { text: string; blocks: Block[] } {
  return { text: sanitizedText(text), blocks: blocks.map(sanitizedBlock) };
}

function sanitizedBlock(block: Block): Block {
  switch (block.type) {
    case 'section':
      return { ...block, text: mrkdwn(sanitizedText(block.text.text)) };
    case 'context':
      return { ...block, elements: block.elements.map(({ text }) => mrkdwn(sanitizedText(text))) };
    case 'actions':
      return block;
  }
}

function sanitizedText(text: string): string {
  return withoutPings(text).replace(LINK_OR_BRACKET, (found) => ENTITIES[found] ?? found);
}
