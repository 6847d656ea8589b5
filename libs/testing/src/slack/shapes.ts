import { buttonsIn } from './block-kit.js';
import { APP, type Message, type OpenView, type StoredFile } from './workspace.js';

export type Json = Record<string, unknown>;

export function fileShape({
  id,
  name,
  content,
  url,
  filetype = 'text',
  mimetype = 'text/plain',
}: StoredFile): Json {
  const size = Buffer.byteLength(content);
  const mode = mimetype.startsWith('text/') ? 'snippet' : 'hosted';
  // The preview is the start of the file, secrets and all.
  const preview = mode === 'snippet' ? content.toString().slice(0, 300) : undefined;
  return {
    id,
    name,
    title: name,
    size,
    filetype,
    mimetype,
    mode,
    preview,
    url_private: url,
    url_private_download: url,
  };
}

export function messageShape({ ts, threadTs, user, text, blocks, files, reactions }: Message): Json {
  const typed = [
    { type: 'rich_text', elements: [{ type: 'rich_text_section', elements: [{ type: 'text', text }] }] },
  ];
  const attached = files.map((file) =>
    file.idOnly ? { id: file.id, file_access: 'check_file_info' } : fileShape(file),
  );
  return {
    type: 'message',
    ts,
    thread_ts: threadTs,
    user,
    text,
    team: APP.team,
    ...(user === APP.user ? { bot_id: APP.bot, app_id: APP.id } : { blocks: typed }),
    ...(blocks.length > 0 && { blocks }),
    ...(files.length > 0 && { files: attached }),
    ...(reactions.length > 0 && {
      reactions: reactions.map((name) => ({ name, count: 1, users: [APP.user] })),
    }),
  };
}

export function eventCallback(id: string, event: Json): Json {
  return {
    type: 'event_callback',
    team_id: APP.team,
    api_app_id: APP.id,
    event_id: id,
    event_time: Math.floor(Date.now() / 1000),
    authorizations: [{ team_id: APP.team, user_id: APP.user, is_bot: true }],
    event,
  };
}

const interaction = (type: string, user: string): Json => ({
  type,
  api_app_id: APP.id,
  team: { id: APP.team },
  user: { id: user, team_id: APP.team },
});

export interface ButtonChoice {
  /** Its label or its `action_id`. */
  readonly button: string;
  /** By default, the first such button is pressed. */
  readonly value?: string;
}

export function blockActions(
  message: Message,
  user: string,
  { button, value }: ButtonChoice,
  actionTs: string,
): Json {
  const pressed = message.blocks
    .flatMap((block) =>
      buttonsIn(block).map((each) => ({ ...each, block_id: block.block_id, action_ts: actionTs })),
    )
    .find(
      (each) => [each.action_id, each.text.text].includes(button) && (value ?? each.value) === each.value,
    );
  if (!pressed) throw new Error(`The message has no button "${button}" ${value ?? ''}`);
  const { channel, ts, threadTs } = message;
  return {
    ...interaction('block_actions', user),
    container: {
      type: 'message',
      channel_id: channel,
      message_ts: ts,
      thread_ts: threadTs,
      is_ephemeral: false,
    },
    channel: { id: channel },
    message: messageShape(message),
    actions: [pressed],
  };
}

export function viewSubmission({ user, ...view }: OpenView, typed: string): Json {
  const values = view.blocks
    .filter((block) => block.type === 'input')
    .map(({ block_id: block = '', element: { type, action_id: action = '', max_length: most = 3000 } }) => {
      if (typed.length > most) throw new Error(`Slack would not let anyone submit over ${most} characters.`);
      return [block, { [action]: { type, value: typed || null } }] as const;
    });
  return {
    ...interaction('view_submission', user),
    view: { ...view, state: { values: Object.fromEntries(values) } },
  };
}
