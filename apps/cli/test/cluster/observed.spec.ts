// One story on a real cluster, and then what an operator's tools and every store hold of it.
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
  throughPayloads,
  throughSlack,
  witnessOf,
} from './planting.js';
import { Watched } from './watched.js';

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

await describeWithCluster("a cluster under the chart's permissions", () => {
  beforeAll(async () => {
    await watched.start(BASE);
    const { cluster, model, repository } = watched;
    const newest = async () =>
      cluster.api(`GET /reviews/${(await cluster.api('GET /reviews')).reviews[0].id}`);
    const scope = `${new URL(repository.url).hostname}/${repository.fullName}`;
    model.script = inquisitive();
    await cluster.api('POST /memories', { scope, text: 'Every fetch of a url needs a timeout.' });

    const pull = await throughGit(watched);
    const webhook = await newest();
    await throughPayloads(watched);
    await throughDiscussion(watched, pull);
    await throughSlack(watched);
    reviews = { webhook, mention: await newest(), console: await throughConsole(watched, scope) };
    await watched.stop();
    places = watched.places();
  }, 300_000);
  afterAll(() => watched.close());

  test('no span has a parent that is missing', () => {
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
      logs: expect.arrayContaining(['ingest: Webhook', 'gateway: A review was posted']),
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

  test('the search would have found a secret: it finds the word beside each, and reads the other places too', () => {
    const unseen = [...secrets.keys()].filter((entry) => placesOf(witnessOf(entry)).length === 0);
    expect(unseen).toEqual(DISCARDED);
    expect(placesOf(reviews.webhook.traceId)).toEqual(expect.arrayContaining(['spans', 'logs']));
    expect(placesOf('precedent_webhooks_total')).toEqual(['metrics']);
  });
});
