import { randomBytes } from 'node:crypto';
import { unescape } from 'node:querystring';
import { describeWithServer } from './describe-with-server.js';
import { LOOPBACK } from './loopback.js';
import type { Program, ServerKind } from './server-kind.js';

export const NATS_IMAGE = 'nats:2.12.15-alpine';

/** `flags` come after the address and the data folder. */
export function natsWith(...flags: string[]): ServerKind {
  const program: Program = {
    command: 'nats-server',
    args: (port, dir) => ['--addr', LOOPBACK, '--port', String(port), '--store_dir', dir, ...flags],
  };
  return {
    name: 'NATS',
    urlVariable: 'NATS_URL',
    program,
    container: {
      image: NATS_IMAGE,
      port: 4222,
      dataDir: '/data',
      command: ['nats-server', '--store_dir', '/data', ...flags],
    },
    url: (host, port) => `nats://${host}:${port}`,
  };
}

export const NATS = natsWith('--jetstream');

/**
 * A suite with NATS. Each `freshUrl()` is a NATS_URL with an empty namespace of its own, so tests meet
 * neither each other nor whatever else a shared server holds. Those namespaces are removed afterwards.
 */
export async function describeWithNats(name: string, suite: (freshUrl: () => string) => void): Promise<void> {
  const { afterAll } = await import('@jest/globals');
  const run = `test-${randomBytes(8).toString('hex')}`;
  let count = 0;
  await describeWithServer(NATS, name, (server) => {
    suite(() => Object.assign(firstUrlIn(server().url), { pathname: `/${run}-${++count}` }).href);
    afterAll(() => removeStreams(firstUrlIn(server().url), run));
  });
}

function firstUrlIn(setting: string): URL {
  const first = setting.replace(/,[^@]*$|,\s*\w+:\/\/.*/, '');
  return new URL(first.includes('://') ? first : `nats://${first}`);
}

async function removeStreams({ protocol, host, username, password }: URL, run: string): Promise<void> {
  const { connect } = await import('@nats-io/transport-node');
  const { jetstreamManager } = await import('@nats-io/jetstream');
  const connection = await connect({
    servers: host,
    ...(protocol === 'tls:' && { tls: {} }),
    ...(password
      ? { user: unescape(username), pass: unescape(password) }
      : username && { token: unescape(username) }),
  });
  try {
    const { streams } = await jetstreamManager(connection);
    const names = await Array.fromAsync(streams.names());
    for (const stream of names.filter((candidate) => candidate.includes(run))) await streams.delete(stream);
  } finally {
    await connection.close();
  }
}
