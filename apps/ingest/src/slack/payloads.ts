import {
  SLACK_ACTIONS,
  SLACK_REJECT_DIALOG,
  SlackFindingRef,
  SlackId,
  SlackPress,
  SlackTs,
  type SlackMessage,
  type SlackContent,
  type SlackRejection,
} from '@precedent/contracts';
import { decodeMessage, PostedMessage } from '@precedent/slack';
import { z } from 'zod';
import { parseJson } from '../webhooks/body.js';

/** A payload that needs handling. Its text is not redacted yet. */
export type SlackPayload =
  | { kind: 'challenge'; challenge: string }
  | {
      kind: 'message';
      key: string;
      message: Omit<SlackMessage, keyof SlackContent>;
      posted: PostedMessage;
      botUser?: string;
    }
  | { kind: 'press'; key: string; press: SlackPress }
  | { kind: 'rejection'; key: string; rejection: SlackRejection };

const Typed = z.object({ type: z.string() });

/** Other subtypes are edits, deletions, joins and the like. */
const FromPerson = z.object({
  event: z.object({
    type: z.enum(['app_mention', 'message']),
    subtype: z.enum(['file_share', 'thread_broadcast']).optional(),
    user: z.string(),
    bot_id: z.null().optional(),
    edited: z.null().optional(),
  }),
});

const MessageEvent = z.object({
  authorizations: z.array(z.object({ user_id: z.string(), is_bot: z.boolean() })).catch([]),
  event: PostedMessage.extend({
    type: z.string(),
    channel: SlackId,
    ts: SlackTs,
    thread_ts: SlackTs.optional(),
    user: SlackId,
  }),
});

const Actions = z.object({ actions: z.array(z.object({ action_id: z.string() })) });
const ButtonPress = z.object({
  user: z.object({ id: SlackId }),
  trigger_id: z.string(),
  container: z.object({ channel_id: SlackId, message_ts: SlackTs, thread_ts: SlackTs.optional() }),
  message: z.object({ thread_ts: SlackTs.optional() }).optional(),
  actions: z.tuple([z.object({ value: z.string(), action_ts: z.string().max(32) })]),
});

const OurDialog = z.object({ view: z.object({ callback_id: z.literal(SLACK_REJECT_DIALOG.callbackId) }) });
const Reason = z.object({ [SLACK_REJECT_DIALOG.actionId]: z.object({ value: z.string().nullish() }) });
const Submission = z.object({
  user: z.object({ id: SlackId }),
  view: z.object({
    id: SlackId,
    private_metadata: z.string(),
    state: z.object({ values: z.object({ [SLACK_REJECT_DIALOG.blockId]: Reason }) }),
  }),
});

/** Undefined for a payload that the bot ignores. Throws a `ZodError` when it lacks a field that is needed. */
export function parsePayload(payload: unknown): SlackPayload | undefined {
  switch (Typed.parse(payload).type) {
    case 'url_verification':
      return { kind: 'challenge', ...z.object({ challenge: z.string() }).parse(payload) };
    case 'event_callback':
      return FromPerson.safeParse(payload).success ? messageIn(payload) : undefined;
    case 'block_actions':
      return pressIn(payload);
    case 'view_submission':
      return OurDialog.safeParse(payload).success ? rejectionIn(payload) : undefined;
    default:
      return undefined;
  }
}

function messageIn(payload: unknown): SlackPayload | undefined {
  const { authorizations, event } = MessageEvent.parse(payload);
  const { type, channel, ts, thread_ts: threadTs = ts, user, ...posted } = event;
  const botUser = authorizations.find((each) => each.is_bot)?.user_id;
  // A mention comes as both types, in either order, and the first to come is the one that is kept.
  const mentionsBot =
    type === 'app_mention' || decodeMessage(posted.text).mentions.some((id) => id === botUser);
  if (user === botUser || (!mentionsBot && threadTs === ts)) return undefined;
  const message = { kind: 'message' as const, channel, threadTs, ts, user, mentionsBot };
  return { kind: 'message', key: `${channel}:${ts}`, message, posted, botUser };
}

function pressIn(payload: unknown): SlackPayload | undefined {
  const pressed = Actions.parse(payload).actions[0]?.action_id;
  const action = SlackPress.shape.action.options.find((name) => SLACK_ACTIONS[name] === pressed);
  if (!action) return undefined;
  const {
    user,
    trigger_id: triggerId,
    container,
    message,
    actions: [button],
  } = ButtonPress.parse(payload);
  const { channel_id: channel, message_ts: messageTs } = container;
  const threadTs = container.thread_ts ?? message?.thread_ts ?? messageTs;
  const finding = SlackFindingRef.parse({ channel, threadTs, messageTs, findingId: button.value });
  const press = { kind: 'press' as const, ...finding, user: user.id, action, triggerId };
  return { kind: 'press', key: `${channel}:${messageTs}:${user.id}:${button.action_ts}`, press };
}

function rejectionIn(payload: unknown): SlackPayload {
  const { user, view } = Submission.parse(payload);
  const finding = SlackFindingRef.parse(parseJson(Buffer.from(view.private_metadata)));
  const reason = view.state.values[SLACK_REJECT_DIALOG.blockId][SLACK_REJECT_DIALOG.actionId].value ?? '';
  return {
    kind: 'rejection',
    key: view.id,
    rejection: { kind: 'rejection', ...finding, user: user.id, reason },
  };
}
