import { apiKey, baseUrl } from '@precedent/contracts';
import { z } from 'zod';

export const Variables = z.object({
  BITBUCKET_API_URL: baseUrl.default('https://api.bitbucket.org/2.0'),
  BITBUCKET_TOKEN: apiKey.optional(),
  BITBUCKET_EMAIL: z.string().optional(),
  BITBUCKET_WEBHOOK_SECRET: z.string().optional(),
});

export interface BitbucketSettings {
  readonly apiUrl: string;
  readonly webUrl: string;
  readonly token: string;
  /** Given with a person's API token, and not with an access token. */
  readonly email: string | undefined;
}

export function settingsOf(env: z.infer<typeof Variables>): BitbucketSettings | undefined {
  const { BITBUCKET_API_URL: apiUrl, BITBUCKET_TOKEN: token, BITBUCKET_EMAIL: email } = env;
  const webUrl = apiUrl.replace(/\/2\.0$/, '').replace(/^https:\/\/api\.(?=bitbucket\.org$)/, 'https://');
  return token ? { apiUrl, webUrl, token, email } : undefined;
}
