import { appendFileSync, globSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { envOf, SERVICE_NAMES, tempDir } from '@precedent/testing';
import { parse } from 'yaml';
import { CHART, render, started } from './chart.js';
import { describeWith, ROOT, run } from './tools.js';

describeWith(['docker-compose', 'helm', 'promtool'], 'docker-compose.yml', () => {
  const config = (envFile) =>
    run('docker-compose', [
      '-f',
      `${ROOT}docker-compose.yml`,
      '--env-file',
      envFile,
      'config',
      '--format',
      'json',
    ]);
  const newEnv = (file) => run('sh', [`${ROOT}deploy/compose/new-env`, file]);

  test('gives each service what the chart does, with pinned images and health checks', async () => {
    const file = join(tempDir(), '.env');
    await newEnv(file);
    await expect(newEnv(file)).rejects.toThrow('exists');
    expect(statSync(file).mode & 0o777).toBe(0o600);
    const passwords = Object.fromEntries(
      readFileSync(file, 'utf8')
        .match(/^\w+=.+/gm)
        .map((line) => line.split('=')),
    );
    const { services } = JSON.parse(await config(file));
    const chart = await render({ generatePasswords: false });
    const everything = new Proxy({}, { get: () => 'set' });

    for (const name of SERVICE_NAMES) {
      const { env, args } = started(chart.containerOf(name), { precedent: passwords });
      const { environment, command } = services[name];
      expect(Object.keys(environment).sort()).toEqual(
        ['NATS_URL', ...Object.keys(envOf(name, everything))].sort(),
      );
      expect([command, environment.NATS_URL, environment.REDIS_URL]).toEqual([
        args,
        ...[env.NATS_URL, env.REDIS_URL].map((url) => url?.replace('@precedent-', '@')),
      ]);
    }
    for (const store of ['nats', 'redis']) {
      const { env, args } = started(chart.containerOf(store), { precedent: passwords });
      expect(services[store].command.slice(1).sort()).toEqual(args.sort());
      expect(env).toMatchObject(services[store].environment ?? {});
    }

    const values = parse(readFileSync(`${CHART}/values.yaml`, 'utf8'));
    for (const [name, { image, build, healthcheck, ports = [] }] of Object.entries(services)) {
      expect(image ?? build.dockerfile_inline).toMatch(
        values[name]?.image ?? /:v?\d+\.\d+\.\d+|^precedent:local$/,
      );
      expect(healthcheck.test.length).toBeGreaterThan(1);
      expect(ports.filter(({ host_ip }) => host_ip !== '127.0.0.1')).toEqual([]);
    }
    expect(services.console.environment.PRECEDENT_TRACE_URL).toBe('http://localhost:16686/trace/{traceId}');

    appendFileSync(file, 'GITHUB_TOKEN=from-the-file\n');
    const holders = Object.entries(JSON.parse(await config(file)).services).filter(([, service]) =>
      JSON.stringify(service).includes('from-the-file'),
    );
    expect(holders.map(([name]) => name)).toEqual(['gateway']);
  });

  // None of these programs is run as Compose would run it, so a slip would otherwise show only there.
  test('the files of Prometheus, Grafana and the Collector lead to services and files that exist', () => {
    const read = (path) => parse(readFileSync(ROOT + path, 'utf8'), { merge: true });
    const { services } = read('docker-compose.yml');
    const filesAt = (service, pattern) =>
      services[service].volumes
        .map((volume) => volume.split(':'))
        .filter(([, target]) => pattern.startsWith(target))
        .flatMap(([source, target]) => globSync(pattern.replace(target, source), { cwd: ROOT }));

    const prometheus = read(filesAt('prometheus', '/etc/prometheus/prometheus.yml')[0]);
    expect(filesAt('prometheus', prometheus.rule_files[0])).toEqual([expect.stringMatching(/alerts.yml$/)]);
    expect(prometheus.scrape_configs[0].dns_sd_configs).toMatchObject([{ names: SERVICE_NAMES, port: 8080 }]);

    const [{ providers }, { datasources }] = ['dashboards', 'datasources'].map((kind) =>
      read(filesAt('grafana', `/etc/grafana/provisioning/${kind}/*.yml`)[0]),
    );
    const dashboards = filesAt('grafana', `${providers[0].options.path}/*.json`).map(read);
    expect(dashboards).toHaveLength(2);
    for (const { datasource } of dashboards.flatMap(({ panels }) => panels))
      expect(datasources).toContainEqual(expect.objectContaining(datasource));

    const { receivers, exporters } = read(filesAt('collector', services.collector.command[1])[0]);
    const { port } = new URL(`http://${receivers.otlp.protocols.http.endpoint}`);
    expect(services.ingest.environment.OTEL_EXPORTER_OTLP_ENDPOINT).toContain(`http://collector:${port}`);
    const addresses = [
      ...datasources.map(({ url }) => url),
      ...Object.values(exporters).map(({ endpoint }) => `http://${endpoint}`),
    ];
    for (const address of addresses) expect(services[new URL(address).hostname].networks).toContain('inside');
  });

  test('without passwords, says how to make them', () =>
    expect(config('/dev/null')).rejects.toThrow('new-env'));

  test("promtool passes Prometheus's configuration", async () => {
    expect(await run('promtool', ['check', 'config', `${ROOT}deploy/compose/prometheus.yml`])).toContain(
      'SUCCESS',
    );
  });
});
