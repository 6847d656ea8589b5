import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { z } from 'zod';
import { textsIn, type Block, type Modal } from './block-kit.js';

export const APP = { id: 'A0PRECEDENT', team: 'T0TEAM', user: 'U0BOT', bot: 'B0BOT' } as const;

const Manifest = z.object({
  oauth_config: z.object({ scopes: z.object({ bot: z.array(z.string()) }) }),
  settings: z.object({ event_subscriptions: z.object({ bot_events: z.array(z.string()) }) }),
});

const SCOPE_OF_EVENT = {
  app_mention: 'app_mentions:read',
  'message.channels': 'channels:history',
  'message.groups': 'groups:history',
} as const;

export interface Channel {
  isPrivate: boolean;
  hasBot: boolean;
  /** Whether the bot may start messages in it. */
  announces: boolean;
}

export interface Upload {
  readonly name: string;
  readonly content: string | Buffer;
  readonly filetype?: string;
  readonly mimetype?: string;
  /** Overrides its `url_private`. */
  readonly url?: string;
  /** Messages then give its id alone, as in channels shared between workspaces. */
  readonly idOnly?: boolean;
}
export type StoredFile = Upload & { readonly id: string; readonly url: string };

export class Message {
  /** Names, such as `eyes`. Only the bot reacts. */
  readonly reactions: string[] = [];
  edits = 0;
  files: readonly StoredFile[] = [];

  constructor(
    readonly channel: string,
    readonly ts: string,
    /** Undefined at the top level. */
    readonly threadTs: string | undefined,
    readonly user: string,
    public text: string,
    public blocks: readonly Block[] = [],
  ) {}

  /** The text that a reader sees, still escaped: that of its blocks, if it has any. */
  get shown(): string {
    return (this.blocks.length > 0 ? this.blocks.flatMap(textsIn) : [this])
      .map(({ text }) => text)
      .join('\n');
  }
}

export type OpenView = Modal & { readonly id: string; readonly user: string };

/** What Slack knows, with the app installed as its manifest says. */
export class Workspace {
  readonly scopes: Set<string>;
  readonly channels = new Map<string, Channel>();
  readonly people = new Set<string>();
  readonly messages: Message[] = [];
  /** The `user` of each is who it was shown to. */
  readonly ephemerals: Message[] = [];
  readonly files = new Map<string, StoredFile>();
  readonly views: OpenView[] = [];
  readonly triggers = new Map<string, { user: string; until: number; used: boolean }>();
  readonly faults: string[] = [];
  private readonly events: readonly string[];
  private count = 0;

  constructor() {
    const file = new URL('../../../../deploy/slack-app-manifest.yml', import.meta.url);
    const manifest = Manifest.parse(parse(readFileSync(file, 'utf8')));
    this.scopes = new Set(manifest.oauth_config.scopes.bot);
    this.events = manifest.settings.event_subscriptions.bot_events;
  }

  hears(event: keyof typeof SCOPE_OF_EVENT): boolean {
    return this.events.includes(event) && this.scopes.has(SCOPE_OF_EVENT[event]);
  }

  nextId(prefix: string): string {
    return prefix + String(++this.count).padStart(8, '0');
  }

  /** Ends in a zero, which is lost if it is ever taken for a number. */
  nextTs(): string {
    return `${Math.floor(Date.now() / 1000)}.${String(++this.count).padStart(5, '0')}0`;
  }

  find(channel: string | undefined, ts: string | undefined): Message | undefined {
    return this.messages.find((message) => message.channel === channel && message.ts === ts);
  }

  /** The parent, then its replies. */
  thread({ channel, ts, threadTs = ts }: Pick<Message, 'channel' | 'ts' | 'threadTs'>): Message[] {
    return this.messages.filter(
      (each) => each.channel === channel && (each.threadTs ?? each.ts) === threadTs,
    );
  }
}
