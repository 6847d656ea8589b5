import type { HostSettings, Settings, SlackSettings } from '@precedent/config';
import { HostName } from '@precedent/contracts';

const LABELS = { github: 'GitHub', bitbucket: 'Bitbucket', gitea: 'Gitea' } as const;

/** What a server with these settings will and will not do, a line for each part. It names no secret. */
export function describeSetUp(settings: Settings): string[] {
  return [
    ...HostName.options.map((host) => `${LABELS[host]}: ${describeHost(host, settings.hosts)}`),
    `Slack: ${describeSlack(settings.slack)}`,
    `Model: ${describeModel(settings)}`,
    `Data: ${describeStores(settings)}`,
  ];
}

function describeHost(host: HostName, hosts: HostSettings): string {
  const prefix = host.toUpperCase();
  const [url, secret] = [hosts[host]?.webUrl, hosts.webhookSecrets[host]];
  const webhooks = `webhooks at /webhooks/${host}`;
  if (url)
    return secret
      ? `${url}, with ${webhooks}`
      : `${url}, but webhooks are refused. Set ${prefix}_WEBHOOK_SECRET.`;
  return secret
    ? `${webhooks}, but no credentials, so nothing is reviewed. Set ${prefix}_TOKEN.`
    : 'not configured';
}

function describeSlack({ botToken, appToken, signingSecret, channels }: SlackSettings): string {
  const ways = [appToken && 'Socket Mode', signingSecret && 'events at /webhooks/slack']
    .filter(Boolean)
    .join(' and ');
  if (!ways)
    return botToken ? 'nothing is heard. Set SLACK_APP_TOKEN or SLACK_SIGNING_SECRET.' : 'not configured';
  if (!botToken) return `${ways}, but nothing is answered. Set SLACK_BOT_TOKEN.`;
  return channels.size === 0
    ? `${ways}, but no channel is tied to a repository. Set PRECEDENT_SLACK_CHANNELS.`
    : `${ways}, for ${[...channels.keys()].join(', ')}`;
}

function describeModel({ model, hosts }: Settings): string {
  if (model) return model.id;
  return hosts.postWithoutModel
    ? 'none. Reviews are posted all the same, and say that no model read the code.'
    : 'none, so nothing is posted. Set ANTHROPIC_API_KEY or another model, or PRECEDENT_POST_WITHOUT_MODEL=true.';
}

function describeStores({ home, natsUrl, qdrant, server }: Settings): string {
  const elsewhere = [
    natsUrl && 'events and records in NATS',
    server.redis && 'the cache in Redis',
    qdrant && 'the index in Qdrant',
  ];
  return [home, ...elsewhere].filter(Boolean).join('; ');
}
