import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { eventually, findProgram, recordSkip, tempDir, type Cluster } from '@precedent/testing';
import { parse } from 'yaml';

export const ROOT = fileURLToPath(new URL('../../../../', import.meta.url));
const FILES = `${ROOT}deploy/helm/precedent/files`;

export const PANELS = readdirSync(`${FILES}/dashboards`).flatMap(
  (name) => JSON.parse(readFileSync(`${FILES}/dashboards/${name}`, 'utf8')).panels,
);

const config = `${tempDir()}/prometheus.yml`;

/** Compose's own configuration, but quicker, and with a list where it would ask DNS. */
function configure(cluster: Cluster) {
  const { scrape_configs } = parse(readFileSync(`${ROOT}deploy/compose/prometheus.yml`, 'utf8'));
  const [{ dns_sd_configs, ...job }] = scrape_configs;
  job.static_configs = dns_sd_configs[0].names.map((name) => ({
    targets: [new URL(cluster.urlOf(name)).host],
    labels: { __meta_dns_name: name },
  }));
  const global = { scrape_interval: '1s', evaluation_interval: '1s' };
  writeFileSync(
    config,
    JSON.stringify({ global, rule_files: [`${FILES}/alerts.yml`], scrape_configs: [job] }),
  );
}

const source = findProgram(
  {
    name: 'Prometheus',
    urlVariable: 'PROMETHEUS_URL',
    program: {
      command: 'prometheus',
      args: (port, data) => [
        `--config.file=${config}`,
        `--storage.tsdb.path=${data}`,
        `--web.listen-address=127.0.0.1:${port}`,
      ],
    },
    url: (host, port) => `http://${host}:${port}`,
    isReady: async (url) => (await fetch(`${url}/-/ready`)).ok,
  },
  process.env,
);
if ('missing' in source) recordSkip('the dashboards on a real Prometheus', source.missing, process.env);

export class Prometheus {
  static readonly isInstalled = 'start' in source;

  private constructor(private readonly server) {}

  /** Resolves once it has scraped every replica. Undefined where it is not installed. */
  static async watching(cluster: Cluster) {
    if ('missing' in source) return undefined;
    configure(cluster);
    const prometheus = new Prometheus(await source.start());
    await prometheus.reads('sum(up{job="precedent"})', cluster.replicas.length);
    return prometheus;
  }

  close() {
    return this.server.stop();
  }

  reads(query: string, value: number) {
    return eventually(async () => expect([query, ...(await this.values(query))]).toEqual([query, value]));
  }

  async api(path: string, fields = {}) {
    const answer = await (
      await fetch(`${this.server.url}/api/v1/${path}?${new URLSearchParams(fields)}`)
    ).json();
    if (answer.status !== 'success') throw new Error(`${JSON.stringify(fields)}: ${answer.error}`);
    return answer.data;
  }

  async values(query: string): Promise<number[]> {
    const { result } = await this.api('query', { query: query.replace(/\$__\w+/g, '5m') });
    return result.map(({ value }) => Number(value[1]));
  }

  /** What a query names that no series has: a metric, a label, or a value that it matches. */
  async unknownIn(query: string): Promise<string[]> {
    const unknown = [];
    const labels = new Set();
    for (const [, name, matchers = ''] of query.matchAll(
      /\b(precedent_\w+|process_\w+|up)\b(?:\{(.*?)\})?/g,
    )) {
      const series = await this.api('series', { 'match[]': name });
      if (series.length === 0) unknown.push(name);
      for (const label of series.flatMap(Object.keys)) labels.add(label);
      for (const [, label, values] of matchers.matchAll(/(\w+)[=!~]+"(.*?)"/g)) {
        const absent = values.split('|').filter((value) => !series.some((one) => one[label] === value));
        unknown.push(...absent.map((value) => `${name}{${label}="${value}"}`));
      }
    }
    const grouped = [...query.matchAll(/\b(?:by|on) \((.*?)\)/g)].flatMap(([, list]) => list.split(', '));
    return [...unknown, ...grouped.filter((label) => !labels.has(label))];
  }
}
