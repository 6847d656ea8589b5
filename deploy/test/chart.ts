import { parseAllDocuments } from 'yaml';
import { ROOT, run } from './tools.js';

export const CHART = `${ROOT}deploy/helm/precedent`;
export const IMAGE = { image: { repository: 'registry.example.com/precedent' } };

/** Who alone may hold each secret. Written out here, so that a slip in files/settings.yaml fails a test. */
export const HOLDERS = {
  ingest: [
    'BITBUCKET_WEBHOOK_SECRET',
    'GITEA_WEBHOOK_SECRET',
    'GITHUB_WEBHOOK_SECRET',
    'SLACK_APP_TOKEN',
    'SLACK_SIGNING_SECRET',
  ],
  workflow: [],
  gateway: ['BITBUCKET_TOKEN', 'GITEA_TOKEN', 'GITHUB_APP_PRIVATE_KEY', 'GITHUB_TOKEN'],
  memory: ['QDRANT_API_KEY'],
  cache: [],
  graph: [],
  reasoning: ['ANTHROPIC_API_KEY', 'OPENAI_API_KEY'],
  notifier: ['SLACK_BOT_TOKEN'],
  console: ['PRECEDENT_ADMIN_TOKEN', 'PRECEDENT_OIDC_CLIENT_SECRET'],
};

export async function render(values, { release = 'precedent', chart = CHART } = {}) {
  const input = JSON.stringify({ ...IMAGE, ...values });
  const text = await run('helm', ['template', release, chart, '--namespace', 'team', '--values', '-'], {
    input,
  });
  // As Kubernetes reads it: in YAML 1.1, an unquoted `on` is no string.
  const all = parseAllDocuments(text, { version: '1.1' }).flatMap((document) => document.toJS() ?? []);
  const named = (component, ...kinds) =>
    all.find(({ kind, metadata }) => kinds.includes(kind) && metadata.name === `${release}-${component}`);
  const containerOf = (component) =>
    podOf(named(component, 'Deployment', 'StatefulSet', 'CronJob')).spec.containers[0];
  return { text, all, named, containerOf };
}

export const podOf = ({ spec }) => spec?.template ?? spec?.jobTemplate?.spec.template;

/** A container's variables and arguments as the kubelet makes them, from Secrets given by name. */
export function started({ env, args = [] }, secrets) {
  const variables = {};
  const expand = (text) =>
    text.replace(/\$\$|\$\((\w+)\)/g, (whole, name) => (name ? (variables[name] ?? whole) : '$'));
  for (const { name, value, valueFrom } of env) {
    const from = valueFrom?.secretKeyRef;
    const given = from ? secrets[from.name]?.[from.key] : expand(value);
    if (given !== undefined) variables[name] = given;
    else if (!from.optional) throw new Error(`The Secret ${from.name} has no ${from.key}.`);
  }
  return { env: variables, args: args.map(expand) };
}

export const contentsOf = ({ data }) =>
  Object.fromEntries(Object.entries(data).map(([key, value]) => [key, atob(value)]));
