import { randomBytes } from 'node:crypto';
import { describeWithServer } from './describe-with-server.js';
import { LOOPBACK } from './loopback.js';
import type { ServerKind } from './server-kind.js';

export const REDIS: ServerKind = {
  name: 'Redis',
  urlVariable: 'REDIS_URL',
  program: {
    command: 'redis-server',
    args: (port, dir) => ['--bind', LOOPBACK, '--port', String(port), '--dir', dir, '--save', ''],
  },
  container: { image: 'redis:7.4.9-alpine', port: 6379, command: ['redis-server', '--save', ''] },
  url: (host, port) => `redis://${host}:${port}`,
};

/** A suite with Redis. Each `freshUrl()` is a REDIS_URL with an empty namespace, whose keys expire by themselves. */
export function describeWithRedis(name: string, suite: (freshUrl: () => string) => void): Promise<void> {
  return describeWithServer(REDIS, name, (server) => {
    suite(() => `${server().url.replace(/\?.*/, '')}?namespace=test-${randomBytes(8).toString('hex')}`);
  });
}
