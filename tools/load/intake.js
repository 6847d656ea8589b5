import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { eventIdOf } from '../faults/world.js';
import { withUsage } from './usage.js';

/** GitHub's own pull request payloads are far larger than the fake's. */
const PAYLOAD_BYTES = 25_000;
const ACCEPTED = 202;

function webhookFor(host, pull) {
  const { headers, body: bare } = host.dialect.webhook({
    kind: 'pushed',
    pull,
    by: pull.by,
    before: pull.base,
  });
  const links = Array.from({ length: (PAYLOAD_BYTES - bare.length) / 100 }, (_, at) => [
    `link_${at}`,
    pull.url.padEnd(86, '/'),
  ]);
  const body = JSON.stringify({ ...JSON.parse(bare), links: Object.fromEntries(links) });
  const signature = createHmac('sha256', host.env.GITHUB_WEBHOOK_SECRET).update(body).digest('hex');
  return { body, headers: { ...headers, 'x-hub-signature-256': `sha256=${signature}` } };
}

/** Floods ingest with webhooks, each a new delivery, while the other services work through them. */
export async function measureIntake(cluster, host, pulls, { perSecond, seconds }, pids) {
  const target = {
    url: `${cluster.urlOf('ingest')}/webhooks/github`,
    webhooks: pulls.map((pull) => webhookFor(host, pull)),
  };
  const sender = new Worker(new URL('sender.js', import.meta.url), {
    workerData: { ...target, perSecond, seconds },
  });
  await once(sender, 'message');
  const { answers, usage } = await withUsage(pids, perSecond * seconds, async () => ({
    answers: (await once(sender, 'message'))[0],
  }));
  const backlog = Object.values(await cluster.admin.unfinished()).reduce((sum, count) => sum + count, 0);

  const stored = new Set((await cluster.admin.events()).map(({ id }) => id));
  const accepted = answers.filter(({ status }) => status === ACCEPTED);
  const times = answers.map(({ ms }) => ms).sort((one, other) => one - other);
  const quantile = (share) => Number(times[Math.ceil(share * times.length) - 1].toFixed(1));
  return {
    sent: answers.length,
    accepted: accepted.length,
    stored: accepted.filter(({ at, delivery }) =>
      stored.has(eventIdOf(pulls[at], { 'x-github-delivery': delivery })),
    ).length,
    ms: { p50: quantile(0.5), p95: quantile(0.95), p99: quantile(0.99), max: quantile(1) },
    slowestMsBySecond: Array.from({ length: seconds }, (_, at) =>
      Math.round(Math.max(...answers.slice(at * perSecond, (at + 1) * perSecond).map(({ ms }) => ms))),
    ).join(' '),
    backlog,
    usage,
  };
}
