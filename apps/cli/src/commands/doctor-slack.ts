import type { Settings } from '@precedent/config';
import type { Diagnosis } from '@precedent/contracts';
import { z } from 'zod';

type SlackSettings = Settings['slack'];
type Finding = Omit<Diagnosis, 'name'>;

const TIMEOUT_MS = 10_000;
/** Those of deploy/slack-app-manifest.yml, but for the one that only private channels need. */
const SCOPES = ['app_mentions:read', 'channels:history', 'chat:write', 'files:read', 'reactions:write'];

const Answer = z.union([
  z.object({ ok: z.literal(true), user: z.string().optional(), bot_id: z.string().optional() }),
  z.object({ ok: z.literal(false), error: z.string().regex(/^\w{1,80}$/) }),
]);

const ok = (detail: string): Finding => ({ status: 'ok', detail });
const error = (detail: string): Finding => ({ status: 'error', detail });

/** Asks Slack about each token, and posts nothing. It has nothing to say where Slack is not set up. */
export async function diagnoseSlack(slack: SlackSettings): Promise<Diagnosis[]> {
  if (!slack.botToken && !slack.appToken && !slack.signingSecret) return [];
  const [bot, events] = await Promise.all([checkBot(slack), checkEvents(slack)]);
  return [
    { name: 'slack bot', ...bot },
    { name: 'slack events', ...events },
  ];
}

async function checkBot({ apiUrl, botToken }: SlackSettings): Promise<Finding> {
  if (!botToken) return { status: 'warning', detail: 'Nothing can be answered. Set SLACK_BOT_TOKEN.' };
  const answer = await ask(apiUrl, 'auth.test', botToken, 'SLACK_BOT_TOKEN');
  if ('status' in answer) return answer;
  if (!answer.bot_id) return error("SLACK_BOT_TOKEN is not a bot's. Use the one that starts with xoxb-.");
  const missing = SCOPES.filter((scope) => answer.scopes?.includes(scope) === false);
  return missing.length > 0
    ? error(`The app lacks ${missing.join(', ')}. Give it the manifest's scopes, and install it again.`)
    : ok(`signed in as ${answer.user ?? answer.bot_id}`);
}

async function checkEvents({ apiUrl, appToken, signingSecret }: SlackSettings): Promise<Finding> {
  if (appToken) {
    // The address that it gives is left unused, so no event is drawn away from a running server.
    const answer = await ask(apiUrl, 'apps.connections.open', appToken, 'SLACK_APP_TOKEN');
    return 'status' in answer ? answer : ok('by Socket Mode');
  }
  return signingSecret
    ? ok('at /webhooks/slack; only a delivery can test SLACK_SIGNING_SECRET')
    : { status: 'warning', detail: 'No mention is heard. Set SLACK_APP_TOKEN or SLACK_SIGNING_SECRET.' };
}

async function ask(
  apiUrl: string,
  method: string,
  token: string,
  setting: string,
): Promise<Finding | { user?: string; bot_id?: string; scopes?: string[] }> {
  const response = await fetch(apiUrl + method, {
    method: 'POST',
    headers: { authorization: `Bearer ${token}` },
    redirect: 'error',
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(() => undefined);
  const answer = Answer.safeParse(await response?.json().catch(() => undefined)).data;
  if (!response || !answer) return error(`${apiUrl} gave no answer. Check the network, and SLACK_API_URL.`);
  if (answer.ok) return { ...answer, scopes: response.headers.get('x-oauth-scopes')?.split(/\s*,\s*/) };
  return response.status === 429
    ? { status: 'warning', detail: `Slack is too busy to check ${setting}. Try again in a minute.` }
    : error(`Slack refused it with ${answer.error}. Check ${setting}.`);
}
