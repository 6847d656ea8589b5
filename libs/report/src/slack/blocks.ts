/** The little of Block Kit that is used. Nothing in it can load an image or hold a mention of its own. */

export interface Mrkdwn {
  type: 'mrkdwn';
  text: string;
  /** Or Slack would find mentions and links in plain words. */
  verbatim: true;
}

export interface Button {
  type: 'button';
  text: { type: 'plain_text'; text: string };
  action_id: string;
  value: string;
}

export type Block = { block_id?: string } & (
  | { type: 'section'; text: Mrkdwn }
  | { type: 'context'; elements: Mrkdwn[] }
  | { type: 'actions'; elements: Button[] }
);

export interface SlackPost {
  /** For notifications and screen readers. Escaped, like the text of the blocks. */
  readonly text: string;
  readonly blocks: readonly Block[];
}

export const SLACK_LIMITS = {
  blocks: 50,
  section: 3000,
  /** Of all blocks together. Slack documents no figure for sections, so this is the one for its markdown blocks. */
  message: 12_000,
} as const;

export function mrkdwn(text: string): Mrkdwn {
  return { type: 'mrkdwn', text, verbatim: true };
}

/** Nothing when there is no text, as Slack refuses an empty block. */
export function section(text: string): Block[] {
  return text.trim() ? [{ type: 'section', text: mrkdwn(text) }] : [];
}

export function smallPrint(text: string): Block[] {
  return text.trim() ? [{ type: 'context', elements: [mrkdwn(text)] }] : [];
}

export function lengthOf(blocks: readonly Block[]): number {
  const texts = blocks.flatMap((block): string[] => {
    if (block.type === 'section') return [block.text.text];
    return block.elements.map((element) => (element.type === 'button' ? element.text.text : element.text));
  });
  return texts.join('').length;
}
