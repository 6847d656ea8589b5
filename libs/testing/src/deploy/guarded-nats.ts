import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ownServer } from '../servers/describe-with-server.js';
import { findOwnServer } from '../servers/find-server.js';
import { LOOPBACK } from '../servers/loopback.js';
import { NATS_IMAGE } from '../servers/nats.js';
import type { OwnServer, ServerKind } from '../servers/server-kind.js';
import { chartFile, SERVICE_NAMES } from './chart-files.js';

const LOG = 'nats.log';

/** Starts with a digit, which NATS would take for a number if the quotes were lost. */
const passwordOf = (user: string): string => `1-password-of-${user}`;

const USERS = chartFile('nats-users.conf');
const PASSWORDS = Object.fromEntries(
  [...SERVICE_NAMES, 'admin'].map((user) => [`NATS_PASSWORD_${user.toUpperCase()}`, `"${passwordOf(user)}"`]),
);
const flagsFor = (users: string, dir: string): string[] => [
  ...['--jetstream', '--store_dir', dir],
  ...['--config', users, '--log', join(dir, LOG)],
];

const GUARDED_NATS: ServerKind = {
  name: 'NATS',
  urlVariable: 'NATS_URL',
  program: {
    command: 'nats-server',
    args: (port, dir) => ['--addr', LOOPBACK, '--port', String(port), ...flagsFor(USERS, dir)],
    env: () => PASSWORDS,
  },
  container: {
    image: NATS_IMAGE,
    port: 4222,
    dataDir: '/data',
    files: [{ source: USERS, target: '/etc/nats/users.conf' }],
    command: ['nats-server', ...flagsFor('/etc/nats/users.conf', '/data')],
    env: PASSWORDS,
  },
  url: (host, port) => `nats://${host}:${port}`,
};

/** A NATS server with the chart's own users and permissions. */
export class GuardedNats {
  private taken = 0;

  /** @param server Can stop and resume, and keeps its streams in `dir`. */
  constructor(readonly server: OwnServer) {}

  /** For use outside jest. */
  static async start(): Promise<GuardedNats> {
    const source = await findOwnServer(GUARDED_NATS, process.env);
    if ('missing' in source) throw new Error(`This ${source.missing}.`);
    return new GuardedNats(await source.start());
  }

  /** The NATS_URL of a service, or of `admin`, who may do anything. */
  urlOf(user: string): string {
    return this.server.url.replace('://', `://precedent-${user}:${passwordOf(user)}@`);
  }

  /** What the server has refused since the last call. */
  takeViolations(): string[] {
    const all = readFileSync(join(this.server.dir, LOG), 'utf8').match(/^.*Violation.*$/gm) ?? [];
    const fresh = all.slice(this.taken);
    this.taken = all.length;
    return fresh;
  }
}

/** A suite with one such server. A test fails if the server refused anything that the test did not take. */
export async function describeWithGuardedNats(
  name: string,
  suite: (nats: () => GuardedNats) => void,
): Promise<void> {
  const { afterEach, expect } = await import('@jest/globals');
  (await ownServer(GUARDED_NATS))(name, (server) => {
    let guarded: GuardedNats | undefined;
    const nats = (): GuardedNats => (guarded ??= new GuardedNats(server()));
    afterEach(() => {
      expect(nats().takeViolations()).toEqual([]);
    });
    suite(nats);
  });
}
