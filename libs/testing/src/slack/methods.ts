import { z } from 'zod';
import { MessageBlocks, Modal, type Block } from './block-kit.js';
import { fileShape, messageShape, type Json } from './shapes.js';
import { pingsIn } from './text.js';
import { APP, Message, type Channel, type Workspace } from './workspace.js';

export type Arguments = Readonly<Record<string, string | undefined>>;

/** Becomes an answer with `ok: false`. */
export class SlackError extends Error {
  constructor(
    code: string,
    readonly details: Json = {},
  ) {
    super(code);
  }
}

/** What Slack gives apps outside its Marketplace, and small enough that a test can fill a page. */
const PAGE_SIZE = 15;
const isOn = (flag: string | undefined): boolean => flag === 'true' || flag === '1';

/** The Web API, as a bot token may call it. */
export const METHODS: Readonly<Record<string, (slack: Workspace, args: Arguments) => Json>> = {
  'auth.test': () => ({ team_id: APP.team, user: 'precedent', user_id: APP.user, bot_id: APP.bot }),

  'chat.postMessage'(slack, args) {
    const message = compose(slack, args, APP.user);
    slack.messages.push(message);
    return { channel: message.channel, ts: message.ts, message: messageShape(message) };
  },

  'chat.postEphemeral'(slack, args) {
    if (!args.user || !slack.people.has(args.user)) throw new SlackError('user_not_in_channel');
    const message = compose(slack, args, args.user);
    slack.ephemerals.push(message);
    return { message_ts: message.ts };
  },

  'chat.update'(slack, args) {
    need(slack, 'chat:write');
    const message = messageAt(slack, args.channel, args.ts);
    if (message.user !== APP.user) throw new SlackError('cant_update_message');
    Object.assign(message, contentOf(slack, args), { edits: message.edits + 1 });
    return { channel: message.channel, ts: message.ts, text: message.text };
  },

  'reactions.add'(slack, { channel, timestamp, name = '' }) {
    need(slack, 'reactions:write');
    const { reactions } = messageAt(slack, channel, timestamp);
    if (!/^[a-z0-9_+-]+$/.test(name)) throw new SlackError('invalid_name');
    if (reactions.includes(name)) throw new SlackError('already_reacted');
    reactions.push(name);
    return {};
  },

  'conversations.replies'(slack, args) {
    needHistory(slack, args.channel);
    const first = slack.find(args.channel, args.ts);
    if (!first) throw new SlackError('thread_not_found');
    const replies = first.threadTs ? [] : slack.thread(first).slice(1);
    // The parent leads every page.
    return pageOf(replies, args, [first]);
  },

  'conversations.history'(slack, args) {
    needHistory(slack, args.channel);
    const topLevel = slack.messages.filter(({ channel, threadTs }) => channel === args.channel && !threadTs);
    return pageOf(topLevel.toReversed(), args);
  },

  'views.open'(slack, args) {
    const trigger = slack.triggers.get(args.trigger_id ?? '');
    if (!trigger) throw new SlackError('invalid_trigger_id');
    if (trigger.used) throw new SlackError('exchanged_trigger_id');
    if (Date.now() > trigger.until) throw new SlackError('expired_trigger_id');
    const modal = checked(slack, Modal, args.view, 'invalid_arguments');
    const view = { ...modal, id: slack.nextId('V'), user: trigger.user };
    trigger.used = true;
    slack.views.push(view);
    return { view };
  },

  'files.info'(slack, args) {
    need(slack, 'files:read');
    const file = slack.files.get(args.file ?? '');
    if (!file) throw new SlackError('file_not_found');
    return { file: fileShape(file) };
  },
};

function need({ scopes }: Workspace, needed: string): void {
  if (!scopes.has(needed)) throw new SlackError('missing_scope', { needed, provided: [...scopes].join() });
}

function needHistory(slack: Workspace, channel: string | undefined): void {
  need(slack, channelAt(slack, channel).isPrivate ? 'groups:history' : 'channels:history');
}

function pageOf(messages: readonly Message[], args: Arguments, leading: readonly Message[] = []): Json {
  const { cursor, limit, oldest, latest, inclusive } = args;
  const inRange = messages.filter(
    ({ ts }) =>
      (ts > (oldest ?? '') && (!latest || ts < latest)) || (isOn(inclusive) && [oldest, latest].includes(ts)),
  );
  const start = cursor ? Number(/^next:(\d+)$/.exec(atob(cursor))?.[1]) : 0;
  if (Number.isNaN(start)) throw new SlackError('invalid_cursor');
  const end = start + Math.min(Number(limit) || PAGE_SIZE, PAGE_SIZE);
  const hasMore = end < inRange.length;
  return {
    messages: [...leading, ...inRange.slice(start, end)].map(messageShape),
    has_more: hasMore,
    response_metadata: { next_cursor: hasMore ? btoa(`next:${end}`) : '' },
  };
}

function channelAt(slack: Workspace, id = ''): Channel {
  const channel = slack.channels.get(id);
  if (!channel || (channel.isPrivate && !channel.hasBot)) throw new SlackError('channel_not_found');
  if (!channel.hasBot) throw new SlackError('not_in_channel');
  return channel;
}

function messageAt(slack: Workspace, channel: string | undefined, ts: string | undefined): Message {
  channelAt(slack, channel);
  const message = slack.find(channel, ts);
  if (!message) throw new SlackError('message_not_found');
  return message;
}

function compose(slack: Workspace, args: Arguments, user: string): Message {
  need(slack, 'chat:write');
  const { channel = '' } = args;
  const { announces } = channelAt(slack, channel);
  const { text, blocks } = contentOf(slack, args);
  // Given a thread that it does not know, Slack posts to the channel.
  const target = slack.find(channel, args.thread_ts);
  const thread = target ? slack.thread(target) : [];
  const [parent] = thread;
  if (!parent && !announces) slack.faults.push(`A top-level message in ${channel}: ${text}`);
  if (parent && parent.user !== APP.user && !thread.some((each) => each.text.includes(`<@${APP.user}>`)))
    slack.faults.push(`A message in a thread that the bot was not summoned to: ${text}`);
  return new Message(channel, slack.nextTs(), parent?.ts, user, text, blocks);
}

function contentOf(slack: Workspace, args: Arguments): { text: string; blocks: Block[] } {
  const { text = '' } = args;
  const blocks = checked(slack, MessageBlocks, args.blocks ?? '[]', 'invalid_blocks').map((block) => ({
    ...block,
    block_id: block.block_id ?? slack.nextId('auto'),
  }));
  const markdown = blocks.map((block) => (block.type === 'markdown' ? block.text : '')).join('');
  if (markdown.length > 12_000) throw malformed(slack, 'msg_blocks_too_long', 'over 12,000 characters');
  if (text.length > 4000) throw malformed(slack, 'msg_too_long', 'text of over 4,000 characters');
  if (!text && blocks.length === 0) throw malformed(slack, 'no_text', 'neither text nor blocks');
  if (args.attachments) throw malformed(slack, 'invalid_attachments', 'the fake reads none');
  if (isOn(args.reply_broadcast)) slack.faults.push(`A broadcast: ${text}`);
  const linksNames = isOn(args.link_names) || args.parse === 'full';
  for (const ping of pingsIn(text, linksNames, blocks)) slack.faults.push(`An unescaped ping: ${ping}`);
  return { text, blocks };
}

function checked<T>(slack: Workspace, schema: z.ZodType<T>, json: string | undefined, code: string): T {
  const result = schema.safeParse(JSON.parse(json ?? 'null'));
  if (!result.success) throw malformed(slack, code, z.prettifyError(result.error));
  return result.data;
}

/** No state of the workspace excuses such a call, so it is a fault as well as an error. */
function malformed(slack: Workspace, code: string, why: string): SlackError {
  slack.faults.push(`${code}: ${why}`);
  return new SlackError(code, { response_metadata: { messages: [why] } });
}
