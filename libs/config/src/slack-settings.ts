import { apiKey, baseUrl, SlackId, type Scope } from '@precedent/contracts';
import { mainDomainOf } from '@precedent/hosts';
import { z } from 'zod';
import { list } from './host-settings.js';

const CHANNELS_ADVICE =
  'must be channel ids with their repositories, as C012AB3CD=github.com/acme/app,github.com/acme/*';
const ANNOUNCE_ADVICE = 'must be repositories with a channel id each, as github.com/acme/app=C012AB3CD';

/** A scope, a repository's URL, or either with `*` for its last part. */
const Repositories = z
  .string()
  .transform(scopeIn)
  .pipe(z.string().regex(/^(?:[^*=@]+|[^*=@/]+\/[^*=@]+\/\*)$/));
const Pairs = z.string().transform((text) =>
  text
    .replace(/\s*=\s*/g, '=')
    .split(/[\s,;]+/)
    .filter(Boolean),
);

const Channels = Pairs.transform((words, context) => {
  const channels = new Map<string, string[]>();
  let channel: string | undefined;
  for (const word of words) {
    const at = word.indexOf('=');
    if (at >= 0) channel = SlackId.safeParse(word.slice(0, at)).data;
    const tied = Repositories.safeParse(word.slice(at + 1)).data;
    if (channel && tied) channels.set(channel, [...(channels.get(channel) ?? []), tied]);
    else return refuse(context, CHANNELS_ADVICE);
  }
  return channels;
});

const Announcements = Pairs.transform((words, context) =>
  words.map((word) => {
    const [repositories, channel] = z.tuple([Repositories, SlackId]).safeParse(word.split('=')).data ?? [];
    return repositories && channel ? { repositories, channel } : refuse(context, ANNOUNCE_ADVICE);
  }),
);

export const SlackVariables = z.object({
  SLACK_API_URL: baseUrl.default('https://slack.com/api'),
  SLACK_BOT_TOKEN: apiKey.optional(),
  SLACK_APP_TOKEN: apiKey.optional(),
  SLACK_SIGNING_SECRET: z.string().optional(),
  PRECEDENT_SLACK_CHANNELS: Channels.optional(),
  PRECEDENT_SLACK_ANNOUNCE: Announcements.default([]),
  PRECEDENT_TEACHERS: list.default([]),
  PRECEDENT_CONSOLE_URL: baseUrl.optional(),
});

export interface SlackSettings {
  /** Ends in a slash, as Slack's SDKs want it. */
  readonly apiUrl: string;
  readonly botToken: string | undefined;
  /** Turns Socket Mode on. */
  readonly appToken: string | undefined;
  readonly signingSecret: string | undefined;
  /** The scopes that each channel is tied to. One that ends in `/*` stands for all of an owner's, but not its subgroups'. */
  readonly channels: ReadonlyMap<string, readonly string[]>;
  /** Slack's ids of the people who may teach. */
  readonly teachers: readonly string[];
  /** Does not end in a slash. */
  readonly consoleUrl: string | undefined;
  /** Whether a repository may be reviewed and spoken of in a channel. */
  allows(channel: string, scope: Scope): boolean;
  /** Whose memory a channel's snippets are reviewed with: the first scope that it names in full. */
  memoryOf(channel: string): Scope | undefined;
  /** Where summaries of reviews that nobody asked for go. A repository's own entry comes before its owner's. */
  announceChannelOf(scope: Scope): string | undefined;
  readonly announceChannels: readonly string[];
}

export function slackSettings(env: z.infer<typeof SlackVariables>): SlackSettings {
  const channels = env.PRECEDENT_SLACK_CHANNELS ?? new Map<string, string[]>();
  const announce = env.PRECEDENT_SLACK_ANNOUNCE;
  return {
    apiUrl: `${env.SLACK_API_URL}/`,
    botToken: env.SLACK_BOT_TOKEN,
    appToken: env.SLACK_APP_TOKEN,
    signingSecret: env.SLACK_SIGNING_SECRET,
    channels,
    teachers: env.PRECEDENT_TEACHERS.flatMap((name) => /^slack:@?(.+)/i.exec(name)?.[1]?.toUpperCase() ?? []),
    consoleUrl: env.PRECEDENT_CONSOLE_URL,
    allows: (channel, scope) => channels.get(channel)?.some((tied) => covers(tied, scope)) ?? false,
    memoryOf: (channel) => channels.get(channel)?.find((tied) => !tied.endsWith('*')),
    announceChannelOf: (scope) =>
      (
        announce.find(({ repositories }) => repositories === scope) ??
        announce.find(({ repositories }) => covers(repositories, scope))
      )?.channel,
    announceChannels: [...new Set(announce.map(({ channel }) => channel))],
  };
}

function covers(repositories: string, scope: Scope): boolean {
  return repositories === scope || repositories === scope.replace(/[^/]+$/, '*');
}

/** A hosted repository's scope is in lower case and has no port. Any other name is kept as it is. */
function scopeIn(text: string): string {
  const [, domain, path] =
    /^(?:https?:\/\/)?([^/:]+)(?::\d+)?(\/[^/]+\/.+?)(?:\.git)?\/*$/.exec(text.toLowerCase()) ?? [];
  if (domain && path) return mainDomainOf(domain) + path;
  return text.includes('://') ? '' : text;
}

function refuse(context: z.RefinementCtx, message: string): never {
  context.addIssue({ code: 'custom', message });
  return z.NEVER;
}
