import { apiKey, baseUrl, PrecedentError } from '@precedent/contracts';
import { z } from 'zod';

export const Variables = z.object({
  GITHUB_API_URL: baseUrl.default('https://api.github.com'),
  GITHUB_TOKEN: apiKey.optional(),
  GITHUB_APP_ID: z.string().optional(),
  GITHUB_APP_PRIVATE_KEY: z.string().optional(),
  GITHUB_WEBHOOK_SECRET: z.string().optional(),
});

export interface GitHubSettings {
  readonly apiUrl: string;
  readonly webUrl: string;
  readonly auth: { readonly token: string } | { readonly appId: string; readonly privateKey: string };
}

export function settingsOf(env: z.infer<typeof Variables>): GitHubSettings | undefined {
  const {
    GITHUB_API_URL: apiUrl,
    GITHUB_TOKEN: token,
    GITHUB_APP_ID: appId,
    GITHUB_APP_PRIVATE_KEY: key,
  } = env;
  // The clouds serve their API from a subdomain, and Enterprise Server from a path.
  const webUrl = apiUrl
    .replace(/\/api\/v3$/, '')
    .replace(/^https:\/\/api\.(?=github\.com$|[\w-]+\.ghe\.com$)/, 'https://');
  if (!appId !== !key) {
    throw new PrecedentError(
      'invalid-input',
      'Bad setting: a GitHub App needs both GITHUB_APP_ID and GITHUB_APP_PRIVATE_KEY.',
    );
  }
  // A key is often pasted into a one-line field with its line breaks spelt out.
  if (appId && key) return { apiUrl, webUrl, auth: { appId, privateKey: key.replaceAll('\\n', '\n') } };
  return token ? { apiUrl, webUrl, auth: { token } } : undefined;
}
