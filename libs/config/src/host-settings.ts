import { PrecedentError, type HostName } from '@precedent/contracts';
import { z } from 'zod';
import { apiKey, httpUrl } from './model-settings.js';

export const address = httpUrl
  .refine((url) => !/[@?#]/.test(url), 'must hold no credentials or query')
  .transform((url) => url.replace(/\/+$/, ''));
export const list = z.string().transform((text) => text.split(/[\s,]+/).filter(Boolean));
const flag = z.stringbool('must be true or false').default(false);
const amount = (fallback: number): z.ZodType<number> =>
  z.coerce.number('must be a number').min(0, 'must be 0 or more').default(fallback);

export const HostVariables = z.object({
  GITHUB_API_URL: address.default('https://api.github.com'),
  GITHUB_TOKEN: apiKey.optional(),
  GITHUB_APP_ID: z.string().optional(),
  GITHUB_APP_PRIVATE_KEY: z.string().optional(),
  GITHUB_WEBHOOK_SECRET: z.string().optional(),
  BITBUCKET_API_URL: address.default('https://api.bitbucket.org/2.0'),
  BITBUCKET_TOKEN: apiKey.optional(),
  BITBUCKET_EMAIL: z.string().optional(),
  BITBUCKET_WEBHOOK_SECRET: z.string().optional(),
  GITEA_URL: address.optional(),
  GITEA_TOKEN: apiKey.optional(),
  GITEA_WEBHOOK_SECRET: z.string().optional(),
  PRECEDENT_TEACHERS: list.default([]),
  PRECEDENT_REPOSITORIES: list.default([]),
  PRECEDENT_REVIEW_DRAFTS: flag,
  PRECEDENT_REVIEW_BOTS: flag,
  PRECEDENT_POST_WITHOUT_MODEL: flag,
  PRECEDENT_SWEEP_SECONDS: amount(300),
  PRECEDENT_MIRROR_MEGABYTES: amount(10_000),
});
type HostVariables = z.infer<typeof HostVariables>;

/** Neither ends in a slash. */
export interface HostAddresses {
  readonly apiUrl: string;
  /** Where people and git find repositories. */
  readonly webUrl: string;
}

export interface GitHubSettings extends HostAddresses {
  readonly auth: { readonly token: string } | { readonly appId: string; readonly privateKey: string };
}

export interface BitbucketSettings extends HostAddresses {
  readonly token: string;
  /** Given with a person's API token, and not with an access token. */
  readonly email: string | undefined;
}

export interface GiteaSettings extends HostAddresses {
  readonly token: string;
}

/** A host without credentials is not configured, and is never spoken to. */
export interface HostSettings {
  readonly github: GitHubSettings | undefined;
  readonly bitbucket: BitbucketSettings | undefined;
  readonly gitea: GiteaSettings | undefined;
  readonly webhookSecrets: Readonly<Record<HostName, string | undefined>>;
  /** Who may teach, besides those whom the host says can write. */
  readonly teachers: readonly string[];
  /** Addresses of repositories to sweep, besides those that have sent a webhook. */
  readonly repositories: readonly string[];
  readonly reviewDrafts: boolean;
  readonly reviewBots: boolean;
  readonly postWithoutModel: boolean;
  /** Zero for no sweep. */
  readonly sweepMs: number;
  readonly mirrorBytes: number;
}

export function hostSettings(env: HostVariables): HostSettings {
  return {
    github: github(env),
    bitbucket: bitbucket(env),
    gitea: gitea(env),
    webhookSecrets: {
      github: env.GITHUB_WEBHOOK_SECRET,
      bitbucket: env.BITBUCKET_WEBHOOK_SECRET,
      gitea: env.GITEA_WEBHOOK_SECRET,
    },
    teachers: env.PRECEDENT_TEACHERS,
    repositories: env.PRECEDENT_REPOSITORIES,
    reviewDrafts: env.PRECEDENT_REVIEW_DRAFTS,
    reviewBots: env.PRECEDENT_REVIEW_BOTS,
    postWithoutModel: env.PRECEDENT_POST_WITHOUT_MODEL,
    sweepMs: env.PRECEDENT_SWEEP_SECONDS * 1000,
    mirrorBytes: env.PRECEDENT_MIRROR_MEGABYTES * 1e6,
  };
}

function github(env: HostVariables): GitHubSettings | undefined {
  const {
    GITHUB_API_URL: apiUrl,
    GITHUB_TOKEN: token,
    GITHUB_APP_ID: appId,
    GITHUB_APP_PRIVATE_KEY: key,
  } = env;
  const addresses = { apiUrl, webUrl: webUrlOf(apiUrl, /\/api\/v3$/) };
  if (!appId !== !key) throw badSetting('a GitHub App needs both GITHUB_APP_ID and GITHUB_APP_PRIVATE_KEY');
  // A key is often pasted into a one-line field with its line breaks spelt out.
  if (appId && key) return { ...addresses, auth: { appId, privateKey: key.replaceAll('\\n', '\n') } };
  return token ? { ...addresses, auth: { token } } : undefined;
}

function bitbucket(env: HostVariables): BitbucketSettings | undefined {
  const { BITBUCKET_API_URL: apiUrl, BITBUCKET_TOKEN: token, BITBUCKET_EMAIL: email } = env;
  return token ? { apiUrl, webUrl: webUrlOf(apiUrl, /\/2\.0$/), token, email } : undefined;
}

function gitea({ GITEA_URL: url, GITEA_TOKEN: token }: HostVariables): GiteaSettings | undefined {
  if (!token) return undefined;
  if (!url) throw badSetting('GITEA_TOKEN needs GITEA_URL');
  const webUrl = url.replace(/\/api\/v1$/, '');
  return { apiUrl: `${webUrl}/api/v1`, webUrl, token };
}

/** A cloud serves its API from a subdomain, and a server of one's own from a path. */
function webUrlOf(apiUrl: string, apiPath: RegExp): string {
  return apiUrl
    .replace(apiPath, '')
    .replace(/^https:\/\/api\.(?=github\.com$|bitbucket\.org$|[\w-]+\.ghe\.com$)/, 'https://');
}

function badSetting(problem: string): PrecedentError {
  return new PrecedentError('invalid-input', `Bad setting: ${problem}.`);
}
