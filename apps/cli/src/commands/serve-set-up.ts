import {
  isLoopback,
  type ConsoleSettings,
  type HostSettings,
  type Settings,
  type SlackSettings,
} from '@precedent/config';
import { HOSTS, type HostDefinition } from '@precedent/hosts';

const STRONG_TOKEN_LENGTH = 20;

/** What a server with these settings will and will not do, a line for each part. It names no secret. */
export function describeSetUp(settings: Settings): string[] {
  return [
    ...HOSTS.map((host) => `${host.label}: ${describeHost(host, settings.hosts)}`),
    `Slack: ${describeSlack(settings.slack)}`,
    `Model: ${describeModel(settings)}`,
    `Data: ${describeStores(settings)}`,
    `Access: ${describeAccess(settings.console)}`,
  ];
}

/** Where a browser finds a server that listens at `url`. */
export function originOf(settings: Settings, url: string): string {
  return settings.console.publicUrl ?? url.replace(/\/\/(0\.0\.0\.0|\[::\]):/, '//localhost:');
}

/** A shared server's stderr goes to a log that others read, so it gets a link only if there is no other way in. */
export function mayPrintLink(settings: Settings, url: string, isTerminal: boolean): boolean {
  const { adminToken, oidc, publicUrl } = settings.console;
  return isTerminal || (!adminToken && !oidc) || (isLoopback(url) && isLoopback(publicUrl ?? url));
}

function describeAccess({ adminToken, oidc, rules }: ConsoleSettings): string {
  const isWeak = adminToken && adminToken.length < STRONG_TOKEN_LENGTH;
  const ways = [
    adminToken && `the admin token${isWeak ? ', which is short enough to guess' : ''}`,
    oidc && `${oidc.issuer}${rules.length === 0 ? ', but nobody has a role (set PRECEDENT_ACCESS)' : ''}`,
  ];
  return [...ways, 'sign-in links and issued tokens'].filter(Boolean).join('; ');
}

function describeHost(host: HostDefinition, hosts: HostSettings): string {
  const url = hosts.configured.find(({ definition }) => definition === host)?.webUrl;
  const secret = hosts.webhookSecrets.get(host.name);
  const webhooks = `webhooks at /webhooks/${host.name}`;
  if (url)
    return secret
      ? `${url}, with ${webhooks}`
      : `${url}, but webhooks are refused. Set ${host.webhook.secretSetting}.`;
  return secret
    ? `${webhooks}, but no credentials, so nothing is reviewed. Set ${host.name.toUpperCase()}_TOKEN.`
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
