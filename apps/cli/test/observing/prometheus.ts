import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { tempDir, type ServerKind } from '@precedent/testing';

export const ROOT = fileURLToPath(new URL('../../../../', import.meta.url));
export const FILES = `${ROOT}deploy/helm/precedent/files`;

export const PANELS = readdirSync(`${FILES}/dashboards`).flatMap(
  (name) => JSON.parse(readFileSync(`${FILES}/dashboards/${name}`, 'utf8')).panels,
);

const dir = tempDir();
const config = `${dir}/prometheus.yml`;

function configure(static_configs) {
  const global = { scrape_interval: '500ms', evaluation_interval: '1s' };
  const scrape_configs = [{ job_name: 'precedent', honor_labels: true, static_configs }];
  writeFileSync(config, JSON.stringify({ global, rule_files: [`${FILES}/alerts.yml`], scrape_configs }));
}

export const PROMETHEUS: ServerKind = {
  name: 'Prometheus',
  urlVariable: 'PROMETHEUS_URL',
  program: {
    command: 'prometheus',
    args(port, data) {
      configure([]);
      return [
        `--config.file=${config}`,
        `--storage.tsdb.path=${data}`,
        `--web.listen-address=127.0.0.1:${port}`,
        '--web.enable-lifecycle',
      ];
    },
  },
  url: (host, port) => `http://${host}:${port}`,
  isReady: async (url) => (await fetch(`${url}/-/ready`)).ok,
};

export class Prometheus {
  constructor(private readonly url: string) {}

  async scrape(service: string, url: string) {
    configure([{ targets: [new URL(url).host], labels: { service } }]);
    expect((await fetch(`${this.url}/-/reload`, { method: 'POST' })).status).toBe(200);
  }

  async api(path: string, fields = {}) {
    const answer = await (await fetch(`${this.url}/api/v1/${path}?${new URLSearchParams(fields)}`)).json();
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
