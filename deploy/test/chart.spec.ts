import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { SETTING_NAMES } from '@precedent/config';
import { SERVICE_NAMES } from '@precedent/testing';
import { parse } from 'yaml';
import { imageConfigOf } from '../image/dockerfile.js';
import { CHART, contentsOf, HOLDERS, podOf, render, started } from './chart.js';
import { usesCache } from './source-use.js';
import { describeWith, ROOT } from './tools.js';

const { everyService, services } = parse(readFileSync(`${CHART}/files/settings.yaml`, 'utf8'));

const image = imageConfigOf(`${ROOT}Dockerfile`).env;
/** The root is read-only, so each of these needs a volume. */
const writtenBy = (service) => [
  image.HOME,
  dirname(image.PRECEDENT_HOME),
  ...(service === 'memory' ? [image.PRECEDENT_MODEL_CACHE] : []),
];

test('files/settings.yaml routes every setting that a service can take', () => {
  const routed = [everyService, ...Object.values(services)].flatMap((one) => [
    ...one.settings,
    ...one.secrets,
  ]);
  const setByTheDeployment = /^(NATS|REDIS|QDRANT|XDG)_|^PORT$|^PRECEDENT_(HOME|MODEL_CACHE|LISTEN_ADDRESS)$/;
  const forTheCommandLine = /^PRECEDENT_(URL|TOKEN|ALLOW_HTTP)$/;

  expect(
    SETTING_NAMES.filter(
      (name) => !routed.includes(name) && !setByTheDeployment.test(name) && !forTheCommandLine.test(name),
    ),
  ).toEqual([]);
  expect(SERVICE_NAMES.filter((name) => services[name].stores.includes('redis'))).toEqual(
    SERVICE_NAMES.filter(usesCache),
  );
});

describeWith(['helm'], 'the rendered chart', () => {
  let chart;
  beforeAll(async () => {
    chart = await render({
      settings: { PRECEDENT_BUNDLE_TOKENS: 2_000_000, PRECEDENT_DAILY_CAP: '$20,$(NATS_URL)=$$1' },
      ingress: { enabled: true, webhooksHost: 'hooks.example.com', consoleHost: 'console.example.com' },
      services: { gateway: { replicas: 0, reachesOutside: true }, memory: { reachesOutside: false } },
    });
  });

  test.each(SERVICE_NAMES)('%s is given its own secrets and no other', (service) => {
    const { spec } = podOf(chart.named(service, 'Deployment'));
    const keys = spec.containers[0].env.flatMap(({ valueFrom }) => valueFrom?.secretKeyRef.key ?? []);
    const passwords = ['NATS', ...(usesCache(service) ? ['REDIS'] : [])].map(
      (store) => `${store}_PASSWORD_${service.toUpperCase()}`,
    );

    expect(keys.sort()).toEqual([...HOLDERS[service], ...passwords, 'OTEL_EXPORTER_OTLP_HEADERS'].sort());
    expect(JSON.stringify([spec.containers.slice(1), spec.containers[0].envFrom, spec.volumes])).not.toMatch(
      /secret/i,
    );
    expect(spec.automountServiceAccountToken).toBe(false);
    expect(spec.containers[0].securityContext.readOnlyRootFilesystem).toBe(true);
    expect(chart.named(service, 'PodDisruptionBudget').spec.maxUnavailable).toBe(1);
    expect(spec.containers[0]).toMatchObject({
      resources: {
        requests: { cpu: expect.any(String), memory: expect.any(String) },
        limits: { memory: expect.any(String) },
      },
      volumeMounts: expect.arrayContaining(
        writtenBy(service).map((mountPath) => expect.objectContaining({ mountPath })),
      ),
    });
  });

  test('a setting arrives as it was written, and only where it is used', () => {
    const secrets = {
      precedent: { PRECEDENT_ADMIN_TOKEN: 't' },
      'precedent-passwords': contentsOf(chart.named('passwords', 'Secret')),
    };
    const envOf = (service) => started(chart.containerOf(service), secrets).env;

    expect(envOf('reasoning')).toMatchObject({
      PRECEDENT_BUNDLE_TOKENS: '2000000',
      PRECEDENT_DAILY_CAP: '$20,$(NATS_URL)=$$1',
    });
    expect(SERVICE_NAMES.filter((name) => envOf(name).PRECEDENT_CONSOLE_URL)).toEqual([
      'notifier',
      'console',
    ]);
    expect(envOf('gateway').PRECEDENT_MIRROR_MEGABYTES).toBe('14000');
    expect(chart.named('gateway', 'Deployment').spec.replicas).toBe(0);
  });

  test('the ingress leads to webhooks and the console, and not to metrics', () => {
    const routes = chart
      .named('ingress', 'Ingress')
      .spec.rules.flatMap(({ host, http }) =>
        http.paths.map(
          ({ path, backend: { service } }) => `${host}${path} ${service.name}:${service.port.name}`,
        ),
      );

    expect(routes).toEqual([
      'hooks.example.com/webhooks precedent-ingest:http',
      'console.example.com/metrics precedent-console:closed',
      'console.example.com/ precedent-console:http',
    ]);
  });

  test('every pod has a network policy, which opens only the ports that it needs', () => {
    const policyOf = (name) => chart.named(name, 'NetworkPolicy').spec;
    const componentOf = (labels) => labels['app.kubernetes.io/component'];
    const portsOf = ({ egress = [] }) => egress.flatMap(({ ports }) => ports.map(({ port }) => port));
    const pods = chart.all.filter(podOf).map((workload) => componentOf(podOf(workload).metadata.labels));

    expect(Object.fromEntries(pods.map((name) => [name, [...new Set(portsOf(policyOf(name)))]]))).toEqual({
      ingest: [53, 4222, 6379],
      workflow: [53, 4222],
      gateway: [53, 4222, 6379, 443],
      memory: [53, 4222, 6379, 6333],
      cache: [53, 4222, 6379],
      graph: [53, 4222, 6379],
      reasoning: [53, 4222, 443],
      notifier: [53, 4222, 443],
      console: [53, 4222, 6379],
      admin: [53, 4222],
      nats: [],
      redis: [],
      qdrant: [],
    });
    expect(pods.filter((name) => policyOf(name).ingress?.some(({ from }) => !from?.length)).sort()).toEqual([
      'console',
      'ingest',
    ]);
    expect(
      policyOf('qdrant').ingress[0].from.map(({ podSelector }) => componentOf(podSelector.matchLabels)),
    ).toEqual(['memory']);
  });

  const scaled = (more = {}) => ({ autoscaling: { enabled: true, ...more } });
  test.each([
    [{ image: {} }, /schema[^]*image\/repository/],
    [{ replicas: 2 }, /schema[^]*replicas/],
    [{ services: { gatway: {} } }, /schema[^]*gatway/],
    [{ services: { graph: { resources: { limits: { memory: '2GB' } } } } }, /schema[^]*2GB/],
    [{ settings: { ANTHROPIC_API_KEY: 'k' } }, /schema[^]*ANTHROPIC_API_KEY/],
    [{ nats: { bundled: false } }, /schema[^]*nats\/url/],
    [{ nats: { url: 'nats://broker' } }, /schema[^]*nats\/url/],
    [{ nats: { bundled: false, url: 'nats://me:secret@broker' } }, /schema[^]*nats\/url/],
    [{ ingress: { enabled: true } }, /schema[^]*webhooksHost/],
    [{ backup: { schedule: '@daily' } }, /schema[^]*existingClaim/],
    [{ settings: { PRECEDENT_DEPHT: 'fast' } }, /No service takes settings.PRECEDENT_DEPHT/],
    [{ services: { graph: scaled() } }, /graph consumes no events/],
    [{ services: { reasoning: scaled() } }, /needs monitoring.prometheusUrl/],
    [
      { services: { reasoning: scaled({ maxReplicas: 1 }) }, monitoring: { prometheusUrl: 'http://p' } },
      /less than/,
    ],
  ])('%j is refused', (values, complaint) => expect(render(values)).rejects.toThrow(complaint));
});
