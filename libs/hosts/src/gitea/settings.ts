import { apiKey, baseUrl, PrecedentError } from '@precedent/contracts';
import { z } from 'zod';

export const Variables = z.object({
  GITEA_URL: baseUrl.optional(),
  GITEA_TOKEN: apiKey.optional(),
  GITEA_WEBHOOK_SECRET: z.string().optional(),
});

export interface GiteaSettings {
  readonly apiUrl: string;
  readonly webUrl: string;
  readonly token: string;
}

export function settingsOf(env: z.infer<typeof Variables>): GiteaSettings | undefined {
  const { GITEA_URL: url, GITEA_TOKEN: token } = env;
  if (!token) return undefined;
  if (!url) throw new PrecedentError('invalid-input', 'Bad setting: GITEA_TOKEN needs GITEA_URL.');
  const webUrl = url.replace(/\/api\/v1$/, '');
  return { apiUrl: `${webUrl}/api/v1`, webUrl, token };
}
