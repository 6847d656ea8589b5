import { SlackTs } from '@precedent/contracts';
import { PostedMessage } from '@precedent/slack';
import { z } from 'zod';

/** Starts the id of the first block of every message that the bot posts. */
export const KEY_PREFIX = 'precedent:';

const OptionalText = z.string().optional().catch(undefined);

/** A message as Slack lists it. Nothing in it is redacted yet. */
export const ListedMessage = PostedMessage.extend({
  ts: SlackTs,
  bot_id: OptionalText,
  blocks: z.array(z.object({ block_id: OptionalText })).catch([]),
  attachments: z.array(z.object({ title: OptionalText, title_link: OptionalText })).catch([]),
});
export type ListedMessage = z.infer<typeof ListedMessage>;

/** The key that the bot posted this message under, if it did. */
export function keyOf({ bot_id: bot, blocks }: ListedMessage): string | undefined {
  const id = blocks[0]?.block_id;
  return bot && id?.startsWith(KEY_PREFIX) ? id.slice(KEY_PREFIX.length) : undefined;
}
