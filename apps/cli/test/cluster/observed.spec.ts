// One story on a real cluster, and then what an operator's tools and every store hold of it.
import { readFileSync } from 'node:fs';
import { describeWithCluster, SERVICE_NAMES } from '@precedent/testing';
import {
  BASE,
  DISCARDED,
  inquisitive,
  MARKER,
  secrets,
  throughConsole,
  throughDiscussion,
  throughGit,
  throughMishaps,
  throughPayloads,
  throughSlack,
  tokenFor,
  witnessOf,
} from './planting.js';
import { PANELS, Prometheus, ROOT } from './prometheus.js';
import { scopeOf, Watched } from './watched.js';

const watched = new Watched();
let places: Record<string, string>;
let reviews;

const placesOf = (text: string) =>
  Object.keys(places).filter((place) => places[place].includes(text.toLowerCase()));
const serviceOf = (span) => span.resource['service.name'];
const stepOf = (span) => `${serviceOf(span)}: ${span.name}`;

function traceOf({ traceId }) {
  const spans = watched.collector.spans.filter((span) => span.traceId === traceId);
  const lines = watched.cluster.log
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  return {
    roots: spans.filter(({ parentSpanId }) => !parentSpanId).map(stepOf),
    services: [...new Set(spans.map(serviceOf))].sort(),
    steps: [...new Set(spans.map(stepOf))],
    logs: lines.filter((line) => line.traceId === traceId).map(({ service, msg }) => `${service}: ${msg}`),
  };
}

const reviewing = (...more: string[]) =>
  expect.arrayContaining([
    'memory: index search',
    'cache: cache get',
    'reasoning: model call',
    'reasoning: records put',
    ...more,
  ]);

async function story() {
  const { cluster, model, repository } = watched;
  const newest = async () => cluster.api(`GET /reviews/${(await cluster.api('GET /reviews')).reviews[0].id}`);
  const scope = scopeOf(repository);
  model.script = inquisitive();
  await cluster.api('POST /memories', { scope, text: 'Every fetch of a url needs a timeout.' });

  const pull = await throughGit(watched);
  const webhook = await newest();
  await throughPayloads(watched);
  await throughDiscussion(watched, pull);
  await throughSlack(watched);
  reviews = { webhook, mention: await newest(), console: await throughConsole(watched, scope) };
  await throughMishaps(watched);
}

await describeWithCluster("a cluster under the chart's permissions", () => {
  beforeAll(async () => {
    await watched.start(BASE);
    await story().catch((error) => {
      error.stack += `\n${watched.cluster.log
        .match(/.*"level":"(warn|error)".*/g)
        ?.slice(-5)
        .join('\n')}`;
      throw error;
    });
  }, 300_000);
  afterAll(() => watched.close());

  (Prometheus.isInstalled ? describe : describe.skip)('a Prometheus that has scraped each service', scraped);
  describe('once it has stopped', stopped);
});

function scraped() {
  test('has the figures that the story led to', async () => {
    const { prometheus, cluster, model } = watched;
    const { reviews: all } = await cluster.api('GET /reviews');
    const complete = all.filter(({ status }) => status === 'complete');
    const figures = {
      'count(count by (service) (up{job="precedent"} == 1))': SERVICE_NAMES.length,
      'max(precedent_dead_letters)': 1,
      'ALERTS{alertname="PrecedentDeadLetters"}': 1,
      'precedent_reviews_total{status="complete"}': complete.length,
      'sum(precedent_reviews_total)': all.length,
      'sum(precedent_verdicts_total{verdict="accept"})': 1,
      'sum(precedent_verdicts_total{verdict="reject"})': 2,
      'precedent_review_files_total{status="cached"}': 1,
      'precedent_model_calls_total{outcome="capped"}': 1,
      'sum(precedent_model_calls_total{outcome!="capped"})': model.calls.length,
      'precedent_queue_waiting{service="reasoning"}': 0,
    };
    for (const [query, value] of Object.entries(figures)) await prometheus.reads(query, value);
  });

  test('has data for every panel, and every name that a panel or an alert uses', async () => {
    const { prometheus } = watched;
    const queries = PANELS.flatMap(({ targets }) => targets.map(({ expr }) => expr));
    const [{ rules }] = (await prometheus.api('rules')).groups;
    const faults = rules.filter(({ health }) => health !== 'ok').map(({ name }) => name);
    for (const query of [...queries, ...rules.map((rule) => rule.query)])
      faults.push(...(await prometheus.unknownIn(query)));
    for (const query of queries)
      if (!(await prometheus.values(query)).some(Number.isFinite)) faults.push(query);

    expect(faults).toEqual([]);
    expect(await prometheus.unknownIn('sum by (a) (precedent_b + up{job="c"})')).toHaveLength(3);
  });
}

function stopped() {
  beforeAll(async () => {
    const { cluster } = watched;
    expect((await cluster.api('GET /dead-letters')).letters).toMatchObject([
      { service: 'workflow', code: 'not-found', payload: expect.stringContaining('"number":999') },
    ]);
    const headers = { 'x-forwarded-for': '192.0.2.1' };
    expect((await fetch(`${cluster.urlOf('console')}/metrics`, { headers })).status).toBe(404);
    await watched.stop();
    const entries = [...secrets.keys()];
    places = watched.places([
      MARKER,
      ...secrets.values(),
      ...entries.map(tokenFor),
      ...entries.map(witnessOf),
    ]);
  });

  test('every metric is in the manual, and no label names a repository or a person', () => {
    const manual = readFileSync(`${ROOT}docs/observing.md`, 'utf8');
    const names = [...watched.metrics.matchAll(/^# TYPE precedent_(\w+)/gm)].map(([, name]) => name);

    expect(names.filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
    for (const name of [watched.repository.ref.name, 'maintainer', watched.teacher])
      expect(placesOf(name)).not.toContain('metrics');
  });

  test('no span has a parent that is missing', () => {
    expect(watched.cluster.log.match(/.*spans were not exported.*/g)).toBeNull();
    const { spans } = watched.collector;
    const known = new Set(spans.map(({ traceId, spanId }) => traceId + spanId));
    const orphans = spans.filter(
      ({ traceId, parentSpanId }) => parentSpanId && !known.has(traceId + parentSpanId),
    );
    expect(orphans.map(stepOf)).toEqual([]);
  });

  test("one trace leads from a webhook through every service to the comment and Slack's announcement", () => {
    expect(traceOf(reviews.webhook)).toEqual({
      roots: ['ingest: webhook'],
      services: [...SERVICE_NAMES].sort(),
      steps: reviewing('gateway: git fetch', 'gateway: host POST', 'notifier: slack chat.postMessage'),
      logs: expect.arrayContaining(['ingest: Webhook', 'workflow: A review was posted']),
    });
  });

  test('one trace leads from a mention through every service to its reply', () => {
    expect(traceOf(reviews.mention)).toEqual({
      roots: ['ingest: webhook'],
      services: [...SERVICE_NAMES].sort(),
      steps: reviewing('notifier: slack download', 'notifier: slack chat.postMessage'),
      logs: expect.arrayContaining(['ingest: Webhook']),
    });
  });

  test("one trace leads from the console's request, through the storing of its patch, to the review", () => {
    expect(traceOf(reviews.console)).toMatchObject({
      roots: ['console: api'],
      services: SERVICE_NAMES.filter((name) => name !== 'ingest').sort(),
      steps: reviewing('gateway: respond precedent.request.gateway.patch.store.v1'),
    });
  });

  test('no planted secret is anywhere', () => {
    const leaks = [...secrets].flatMap(([entry, secret]) =>
      placesOf(secret).map((place) => `${entry} is in ${place}`),
    );
    expect(leaks).toEqual([]);
  });

  test('ordinary code is in the stores that need it, and in no span, log or metric', () => {
    expect(placesOf(MARKER)).toEqual([
      'NATS messages',
      'NATS streams and records',
      'index',
      'Redis',
      'model requests',
      'posted comments',
      'posted to Slack',
    ]);
  });

  test("no span, log or metric has a file's name, or any of the text that came in", () => {
    const texts = ['charge.ts', 'keys.ts', ...[...secrets.keys()].map(witnessOf)];
    const told = texts.filter((text) => placesOf(text).some((place) => /^(spans|logs|metrics)$/.test(place)));

    expect(told).toEqual([]);
    expect(placesOf('There is no file \\"…\\" at head.')).toEqual(['logs']);
  });

  test('the search would have found a secret: it finds the word beside each, and reads the other places too', () => {
    const unseen = [...secrets.keys()].filter((entry) => placesOf(witnessOf(entry)).length === 0);
    expect(unseen).toEqual(DISCARDED);
    // All that Qdrant is sent is noted, while the embedded index has only the memory's last wording.
    expect(placesOf(witnessOf(watched.index ? 'a memory' : 'an edit'))).toContain('index');
    expect(placesOf(reviews.webhook.traceId)).toEqual(expect.arrayContaining(['spans', 'logs']));
    expect(placesOf('precedent_webhooks_total')).toEqual(['metrics']);
  });
}
