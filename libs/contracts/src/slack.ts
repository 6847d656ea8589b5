import { z } from 'zod';
import { PreparedPatch } from './change.js';

/** Of a channel, a person or a file. */
export const SlackId = z.string().regex(/^[A-Z][A-Z0-9]{1,31}$/);
/** Names a message in its channel. It only looks like a number, and would lose digits as one. */
export const SlackTs = z.string().regex(/^\d{1,12}\.\d{1,9}$/);

/** Pasted code, or a line for its author on why it cannot be reviewed. */
export const Snippet = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('patch'), patch: PreparedPatch }),
  z.object({ kind: z.literal('problem'), problem: z.string() }),
]);
export type Snippet = z.infer<typeof Snippet>;

/** Slack sometimes sends the id alone, and `files.info` then has the rest. */
export const SlackFile = z.object({
  id: SlackId,
  name: z.string().optional(),
  size: z.int().optional(),
  /** Slack's name for the language or format, such as `python`. */
  filetype: z.string().optional(),
  mimetype: z.string().optional(),
  /** As Slack gave it: check its host before sending a token there. Left out if the name held a secret. */
  url: z.string().optional(),
});
export type SlackFile = z.infer<typeof SlackFile>;

/** What a message holds, decoded and redacted. */
export const SlackContent = z.object({
  /** Without its code blocks, and without the mention of the bot. */
  prose: z.string(),
  /** The ids of everyone mentioned. */
  mentions: z.array(SlackId),
  /** Each http(s) address outside code blocks, once. */
  links: z.array(z.string()),
  snippets: z.array(Snippet),
  files: z.array(SlackFile),
});
export type SlackContent = z.infer<typeof SlackContent>;

const InThread = z.object({
  channel: SlackId,
  /** The thread to answer in. For a message that is in none, its own `ts`. */
  threadTs: SlackTs,
});

/** A person's message that mentions the bot, or is in a thread where one did. */
export const SlackMessage = InThread.extend({
  kind: z.literal('message'),
  ts: SlackTs,
  user: SlackId,
  mentionsBot: z.boolean(),
  ...SlackContent.shape,
});
export type SlackMessage = z.infer<typeof SlackMessage>;

/** A finding in one of the bot's summaries. As JSON, it is the `private_metadata` of the reject dialog. */
export const SlackFindingRef = InThread.extend({ messageTs: SlackTs, findingId: z.string().min(1).max(200) });
export type SlackFindingRef = z.infer<typeof SlackFindingRef>;

/** The `action_id` of each button. Its `value` is the finding's id. */
export const SLACK_ACTIONS = { accept: 'precedent.accept', reject: 'precedent.reject' } as const;

/** The dialog has one input block, which holds a `plain_text_input`. */
export const SLACK_REJECT_DIALOG = {
  callbackId: 'precedent.reject',
  blockId: 'reason',
  actionId: 'reason',
} as const;

export const SlackPress = SlackFindingRef.extend({
  kind: z.literal('press'),
  user: SlackId,
  action: z.enum(['accept', 'reject']),
  /** Opens one dialog, within three seconds of the press. */
  triggerId: z.string(),
});
export type SlackPress = z.infer<typeof SlackPress>;

/** The reject dialog, submitted. The reason is one redacted line, and is never empty. */
export const SlackRejection = SlackFindingRef.extend({
  kind: z.literal('rejection'),
  user: SlackId,
  reason: z.string().min(1),
});
export type SlackRejection = z.infer<typeof SlackRejection>;

/** What ingest keeps in its inbox until the notifier has dealt with it. */
export const SlackItem = z.discriminatedUnion('kind', [SlackMessage, SlackPress, SlackRejection]);
export type SlackItem = z.infer<typeof SlackItem>;
