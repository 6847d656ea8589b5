import { mrkdwn, withoutPings, type Block, type SlackPost } from '@precedent/report';

/** Rendering escapes all that others wrote, so a link that is still whole is one that code built. */
const LINK_OR_BRACKET = /<https?:\/\/[^\s<>|]+\|[^<>]+>|[<>]/g;
const ENTITIES: Readonly<Record<string, string>> = { '<': '&lt;', '>': '&gt;' };

/** The last check on what is sent. It changes nothing that was rendered properly. */
export function disarmed({ text, blocks }: SlackPost): { text: string; blocks: Block[] } {
  return { text: inert(text), blocks: blocks.map(disarmedBlock) };
}

function disarmedBlock(block: Block): Block {
  switch (block.type) {
    case 'section':
      return { ...block, text: mrkdwn(inert(block.text.text)) };
    case 'context':
      return { ...block, elements: block.elements.map(({ text }) => mrkdwn(inert(text))) };
    case 'actions':
      return block;
  }
}

function inert(text: string): string {
  return withoutPings(text).replace(LINK_OR_BRACKET, (found) => ENTITIES[found] ?? found);
}
