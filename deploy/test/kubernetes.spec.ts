import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { tempDir } from '@precedent/testing';
import { startApiServer } from './api-server.js';
import { CHART, IMAGE, podOf, render } from './chart.js';
import { describeWith } from './tools.js';

const EXTERNAL = {
  generatePasswords: false,
  nats: { bundled: false, url: 'tls://one.example.com:4222,tls://two.example.com:4222' },
  redis: { bundled: false },
  qdrant: { bundled: false, url: 'https://qdrant.example.com' },
  networkPolicy: { metricsFrom: [] },
  ingress: { enabled: true, webhooksHost: 'hooks.example.com' },
};
const EVERYTHING = {
  image: { ...IMAGE.image, digest: `sha256:${'0'.repeat(64)}`, pullSecrets: ['registry'] },
  settings: {
    OTEL_EXPORTER_OTLP_ENDPOINT: 'http://collector.monitoring:4318',
    PRECEDENT_OIDC_ISSUER: 'https://id.example.com',
    PRECEDENT_REVIEW_DRAFTS: true,
    PRECEDENT_RETENTION_DAYS: 90,
  },
  defaults: {
    extraEnv: [{ name: 'HTTPS_PROXY', value: 'http://proxy.example.com:3128' }],
    nodeSelector: { pool: 'tools' },
    tolerations: [{ key: 'tools', operator: 'Exists' }],
  },
  services: { reasoning: { autoscaling: { enabled: true } }, ingest: { reachesOutside: true, replicas: 3 } },
  mirrors: { storageClass: 'fast' },
  embeddingModel: { existingClaim: 'models' },
  caConfigMap: 'authorities',
  ingress: {
    enabled: true,
    className: 'traefik',
    webhooksHost: 'precedent.example.com',
    consoleHost: 'precedent.example.com',
    tlsSecretName: 'tls',
  },
  nats: { storage: { storageClass: 'fast' } },
  monitoring: {
    podMonitor: true,
    rules: true,
    dashboards: true,
    labels: { release: 'prometheus' },
    prometheusUrl: 'http://prometheus.monitoring:9090',
  },
  backup: { existingClaim: 'backups', schedule: '0 3 * * *' },
};

/** Other projects' kinds. The server is told their names alone, so it checks their metadata but not their specs. */
const definitionOf = (group, version, kind) => ({
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: `${kind.toLowerCase()}s.${group}` },
  spec: {
    group,
    scope: 'Namespaced',
    names: { kind, plural: `${kind.toLowerCase()}s` },
    versions: [
      {
        name: version,
        served: true,
        storage: true,
        schema: { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } },
      },
    ],
  },
});

const listOf = (items) => JSON.stringify({ apiVersion: 'v1', kind: 'List', items });

/** The profile is enforced on pods, and no controller is here to make them from their templates. */
const podsOf = (all) =>
  all.filter(podOf).map((workload) => {
    const { metadata, spec } = podOf(workload);
    const claims = (workload.spec.volumeClaimTemplates ?? []).map(({ metadata: { name } }) => ({
      name,
      persistentVolumeClaim: { claimName: name },
    }));
    return {
      apiVersion: 'v1',
      kind: 'Pod',
      metadata: { ...metadata, name: workload.metadata.name },
      spec: { ...spec, volumes: [...(spec.volumes ?? []), ...claims] },
    };
  });

describeWith(['helm', 'kubectl', 'kube-apiserver', 'etcd'], 'the chart on a Kubernetes API server', () => {
  let cluster, chart;
  const validate = (manifests) =>
    cluster.kubectl(
      ['create', '--dry-run=server', '--validate=strict', '--warnings-as-errors', '-f', '-'],
      manifests,
    );

  beforeAll(async () => {
    cluster = await startApiServer();
    const labels = {
      'pod-security.kubernetes.io/enforce': 'restricted',
      'pod-security.kubernetes.io/warn': 'restricted',
    };
    const needed = [
      definitionOf('keda.sh', 'v1alpha1', 'ScaledObject'),
      definitionOf('monitoring.coreos.com', 'v1', 'PodMonitor'),
      definitionOf('monitoring.coreos.com', 'v1', 'PrometheusRule'),
      { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'team', labels } },
      { apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name: 'default' } },
    ];
    await cluster.kubectl(['create', '-f', '-'], listOf(needed));
    await cluster.kubectl(['wait', '--for=condition=Established', 'crd', '--all']);

    cpSync(CHART, (chart = tempDir()), { recursive: true });
    mkdirSync(`${chart}/files/dashboards`, { recursive: true });
    writeFileSync(`${chart}/files/dashboards/sample.json`, '{"title": "{{ service }}"}\n');
  });
  afterAll(() => cluster?.stop());

  test.each([
    ['the defaults', {}, 'precedent', 13],
    ['external stores', EXTERNAL, 'a-release-whose-name-is-as-long-as-helm-allows-it-to', 10],
    ['every option', EVERYTHING, 'review', 14],
  ])('%s: every manifest is valid, and every pod is restricted', async (_, values, release, pods) => {
    const { text, all } = await render(values, { release, chart });

    expect((await validate(text)).trim().split('\n')).toHaveLength(all.length);
    expect((await validate(listOf(podsOf(all)))).trim().split('\n')).toHaveLength(pods);
  });

  test('the same checks refuse a misspelt field and a privileged pod', async () => {
    const { named } = await render({});
    const ingest = named('ingest', 'Deployment');
    const [pod] = structuredClone(podsOf([ingest]));
    pod.spec.containers[0].securityContext = { privileged: true };

    await expect(
      validate(JSON.stringify(ingest).replace('readinessProbe', 'readynessProbe')),
    ).rejects.toThrow(/unknown field .*readynessProbe/);
    await expect(validate(JSON.stringify(pod))).rejects.toThrow(
      /forbidden: violates PodSecurity "restricted/,
    );
  });

  test('it installs, and an upgrade keeps the passwords that it made up, and warns of a closed port', async () => {
    let notes;
    const install = async (values) => {
      notes = await cluster.helm(
        ['upgrade', '--install', 'live', CHART, '-f', '-'],
        JSON.stringify({ ...IMAGE, ...values }),
      );
      return JSON.parse(await cluster.kubectl(['get', 'secret', 'live-precedent-passwords', '-o', 'json']))
        .data;
    };
    const first = await install({});

    expect(new Set(Object.values(first)).size).toBe(17);
    const settings = {
      GITEA_URL: 'http://gitea.tools:3000',
      GITHUB_API_URL: 'https://git.example.com/api/v3',
      OTEL_EXPORTER_OTLP_ENDPOINT: 'https://traces.example.com',
    };
    expect(await install({ defaults: { replicas: 3 }, settings })).toEqual(first);
    expect(notes.match(/.*does not open/g)).toEqual([
      'GITEA_URL uses port 3000, which networkPolicy.outside does not open',
      'OTEL_EXPORTER_OTLP_ENDPOINT uses port 443, which networkPolicy.telemetry does not open',
    ]);
  });
});
