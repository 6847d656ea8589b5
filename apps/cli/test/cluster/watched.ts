import { once } from 'node:events';
import { createConnection } from 'node:net';
import {
  bytesUnder,
  Cluster,
  eventually,
  ScriptedModel,
  startFakeGitHub,
  startFakeSlack,
  startOtlpReceiver,
} from '@precedent/testing';
import { BASE, pedant } from '../pulls/team.js';
import { Prometheus } from './prometheus.js';
import { startWatchedIndex } from './watched-index.js';

/** Every command that Redis is sent from now on, so also what is later deleted or expires. */
async function monitor(url: string) {
  const { hostname, port } = new URL(url);
  const socket = createConnection(Number(port), hostname).setEncoding('utf8');
  const heard = [];
  socket.on('data', (text) => heard.push(text)).on('error', () => undefined);
  socket.write('MONITOR\r\n');
  await once(socket, 'data');
  return heard;
}

export const scopeOf = ({ url, fullName }) => `${new URL(url).hostname}/${fullName}`;

/** A cluster with a fake GitHub, Slack and model, and a watch on everything that it keeps, sends or tells. */
export class Watched {
  cluster: Cluster;
  host;
  slack;
  model;
  collector;
  index;
  prometheus: Prometheus | undefined;
  repository;
  /** A repository whose daily cap has no room for a call. */
  capped;
  teacher: string;
  announcements: string;
  private wire: string[];
  private commands: string[];
  metrics = '';

  async start(files) {
    [this.cluster, this.host, this.slack, this.model, this.collector, this.index] = await Promise.all([
      Cluster.open(),
      startFakeGitHub(),
      startFakeSlack(),
      ScriptedModel.start(pedant()),
      startOtlpReceiver(),
      startWatchedIndex(),
    ]);
    const { cluster, host, slack } = this;
    this.repository = await host.repository(files);
    this.capped = await host.repository(BASE);
    this.teacher = slack.addPerson();
    this.announcements = slack.addChannel({ announces: true });
    [this.wire, this.commands] = await Promise.all([cluster.admin.tap(), monitor(cluster.redis.url)]);
    await cluster.start({
      ...host.env,
      ...slack.env,
      ...this.model.env(),
      ...this.collector.env,
      ...(this.index && { QDRANT_URL: this.index.url }),
      PRECEDENT_DAILY_CAP: `100usd,${scopeOf(this.capped)}=10tokens`,
      PRECEDENT_LOG_LEVEL: 'debug',
      PRECEDENT_EMBEDDING_MODEL: 'none',
      PRECEDENT_SWEEP_SECONDS: '0',
      PRECEDENT_LEARN_FIRST_USD: '0',
      PRECEDENT_TEACHERS: `slack:${this.teacher}`,
      PRECEDENT_SLACK_CHANNELS: `${slack.channel}=${this.repository.url}`,
      PRECEDENT_SLACK_ANNOUNCE: `${this.repository.url}=${this.announcements}`,
    });
    this.prometheus = await Prometheus.watching(cluster);
    for (const one of [this.repository, this.capped])
      await one.sendWebhooksTo(`${cluster.urlOf('ingest')}/webhooks/github`);
    slack.sendEventsTo(cluster.urlOf('ingest'));
  }

  idle() {
    return eventually(async () => expect(await this.cluster.admin.isIdle()).toBe(true));
  }

  /** Stops the services, which flushes their spans. */
  async stop() {
    await this.idle();
    this.metrics = await this.cluster.metrics();
    expect(new Set(await this.cluster.stopServices())).toEqual(new Set([0]));
    expect(this.cluster.nats.takeViolations()).toEqual([]);
  }

  /** All the text of each place, in lower case, as the index keeps words. */
  places(sought: string[]): Record<string, string> {
    const { cluster, slack } = this;
    const homes = (wanted) =>
      cluster.replicas.filter(({ service }) => wanted(service)).map(({ home }) => bytesUnder(home));
    const posted = this.repository.pulls
      .flatMap((pull) => [...pull.stored, ...pull.reviews])
      .filter(({ by }) => by === 'bot');
    const texts = {
      spans: JSON.stringify(this.collector.bodies),
      logs: cluster.log,
      metrics: this.metrics,
      'NATS messages': this.wire.join('\n'),
      'NATS streams and records': bytesUnder(cluster.nats.server.dir),
      index: [this.index?.text(sought), ...homes((service) => service === 'memory')].join(),
      // The gateway's mirrors are copies of the repositories, secrets and all.
      'other disks': homes((service) => !['memory', 'gateway'].includes(service)).join(),
      Redis: this.commands.join(''),
      'model requests': JSON.stringify(this.model.calls.map(({ body }) => body)),
      'posted comments': posted.map(({ body }) => body).join('\n'),
      'posted to Slack': JSON.stringify(slack.calls),
    };
    return Object.fromEntries(Object.entries(texts).map(([place, text]) => [place, text.toLowerCase()]));
  }

  async close() {
    await this.cluster.close();
    await Promise.all(
      [this.host, this.slack, this.model, this.collector, this.index, this.prometheus].map((one) =>
        one?.close(),
      ),
    );
  }
}
