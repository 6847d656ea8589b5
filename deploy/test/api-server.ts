import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePort, tempDir, TestProcess } from '@precedent/testing';
import { pathOf, run } from './tools.js';

const flags = (values) => Object.entries(values).map(([name, value]) => `--${name}=${value}`);

/** A real Kubernetes API server and its etcd, on loopback. With no node or controller, it runs nothing. */
export async function startApiServer() {
  const dir = tempDir();
  const file = (name, text) => (writeFileSync(join(dir, name), text), join(dir, name));
  const loopback = async (scheme) => `${scheme}://127.0.0.1:${await freePort()}`;
  const [store, peer, url] = await Promise.all(['http', 'http', 'https'].map(loopback));
  const token = randomUUID();
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const key = file('accounts.key', privateKey.export({ type: 'sec1', format: 'pem' }));

  const etcd = new TestProcess(
    pathOf('etcd'),
    flags({
      'data-dir': join(dir, 'etcd'),
      'listen-client-urls': store,
      'advertise-client-urls': store,
      'listen-peer-urls': peer,
      'initial-advertise-peer-urls': peer,
      'initial-cluster': `default=${peer}`,
    }),
  );
  const server = new TestProcess(
    pathOf('kube-apiserver'),
    flags({
      'etcd-servers': store,
      'cert-dir': dir,
      'bind-address': '127.0.0.1',
      'advertise-address': '127.0.0.1',
      'secure-port': new URL(url).port,
      'endpoint-reconciler-type': 'none',
      'service-cluster-ip-range': '10.0.0.0/24',
      'token-auth-file': file('tokens.csv', `${token},tester,1,system:masters\n`),
      'service-account-key-file': key,
      'service-account-signing-key-file': key,
      'service-account-issuer': url,
      // So that only the namespace's profile stands between a privileged pod and the cluster.
      'allow-privileged': true,
    }),
  );
  const config = {
    'current-context': 'test',
    clusters: [
      { name: 'test', cluster: { server: url, 'certificate-authority': join(dir, 'apiserver.crt') } },
    ],
    users: [{ name: 'test', user: { token } }],
    contexts: [{ name: 'test', context: { cluster: 'test', user: 'test', namespace: 'team' } }],
  };
  const env = { HOME: dir, KUBECONFIG: file('kubeconfig', JSON.stringify(config)) };
  const kubectl = (args, input = '') => run('kubectl', args, { env, input });

  await server.printed('Serving securely');
  await server.until('the API server', () => kubectl(['get', '--raw', '/readyz']).then(Boolean, () => false));
  return {
    kubectl,
    helm: (args, input = '') => run('helm', args, { env, input }),
    stop: () => Promise.all([server.kill('SIGKILL'), etcd.kill('SIGKILL')]),
  };
}
