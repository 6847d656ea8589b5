import { createHmac, randomUUID } from 'node:crypto';
import { Settings } from '@precedent/config';
import { PullChanged } from '@precedent/contracts';
import { startServer } from '@precedent/service';
import { eventually, tempDir } from '@precedent/testing';
import { ingest } from '../src/index.js';

export const SECRETS = {
  GITHUB_WEBHOOK_SECRET: 'for github',
  BITBUCKET_WEBHOOK_SECRET: 'for bitbucket',
  GITEA_WEBHOOK_SECRET: 'for gitea',
};
export const PRIVATE_TEXT = 'A private title';

const repository = { full_name: 'team/app' };
export const opened = (number = 7) => ({
  action: 'opened',
  repository,
  pull_request: { number, title: PRIVATE_TEXT },
  pullrequest: { id: number, title: PRIVATE_TEXT },
});

export const hmac = (secret, body) => createHmac('sha256', secret).update(body).digest('hex');

/** The headers of a pull request's opening, as each host sends them. */
export function headersFor(host, body, { secret = `for ${host}`, id = randomUUID(), event } = {}) {
  const digits = hmac(secret, body);
  const [signature, eventHeader, delivery] = {
    github: ['x-hub-signature-256', 'x-github-event', 'x-github-delivery'],
    bitbucket: ['x-hub-signature', 'x-event-key', 'x-request-uuid'],
    gitea: ['x-gitea-signature', 'x-gitea-event', 'x-gitea-delivery'],
  }[host];
  return {
    'content-type': 'application/json',
    [signature]: host === 'gitea' ? digits : `sha256=${digits}`,
    [eventHeader]: event ?? (host === 'bitbucket' ? 'pullrequest:created' : 'pull_request'),
    ...(id && { [delivery]: id }),
  };
}

/** The service on a port of its own, with a consumer of what it publishes. */
export async function startIngest(env = {}) {
  const settings = new Settings({ PRECEDENT_HOME: tempDir(), PORT: '0', ...SECRETS, ...env });
  const server = await startServer([ingest], settings);
  const { url } = server.http;
  const heard = [];
  await server.ports.bus.consume('test', PullChanged, async ({ pull }) => void heard.push(pull));

  const post = async (host, body, headers) => {
    const response = await fetch(`${url}/webhooks/${host}`, {
      method: 'POST',
      body,
      headers,
      duplex: 'half',
    });
    return { status: response.status, ...(await response.json()) };
  };
  return {
    ...server,
    url,
    home: settings.home,
    post,
    deliver(host, payload, options) {
      const body = typeof payload === 'string' ? payload : JSON.stringify(payload);
      return post(host, body, headersFor(host, body, options));
    },
    /** Events arrive in order, so once a last one has come, so has every earlier one. */
    async published() {
      const pull = { host: 'github', owner: 'last', name: 'last', number: 1 };
      await server.ports.bus.publish(
        PullChanged,
        { pull, noticedAt: new Date().toISOString() },
        randomUUID(),
      );
      await eventually(() => expect(heard).toContainEqual(pull));
      return heard.splice(0).filter(({ owner }) => owner !== pull.owner);
    },
  };
}
