import { existsSync } from 'node:fs';
import { userInfo } from 'node:os';
import type { StartedTestContainer } from 'testcontainers';
import { eventually } from '../eventually.js';
import { tempDir } from '../temp-dir.js';
import { freePort } from './loopback.js';
import type { Container, OwnServer, ServerKind } from './server-kind.js';

/** Long enough for a server to write out its data. */
const STOP_MS = 10_000;

/** testcontainers is slow to load, so it is asked only where there is a sign of Docker. */
export async function dockerAnswers(dockerHost: string | undefined): Promise<boolean> {
  if (!dockerHost && !existsSync('/var/run/docker.sock')) return false;
  const { getContainerRuntimeClient } = await import('testcontainers');
  return getContainerRuntimeClient().then(
    () => true,
    () => false,
  );
}

/** A server in Docker. It resumes as a new container, with the same port and the same `dir`. */
export class ContainerServer implements OwnServer {
  readonly dir = tempDir();
  url = '';
  private started: StartedTestContainer | undefined;

  private constructor(
    private readonly kind: ServerKind,
    private readonly container: Container,
    private readonly port: number,
  ) {}

  static async start(kind: ServerKind, container: Container): Promise<ContainerServer> {
    const server = new ContainerServer(kind, container, await freePort());
    await server.resume();
    return server;
  }

  async resume(): Promise<void> {
    const { GenericContainer } = await import('testcontainers');
    const { image, port, command, env = {}, files = [], dataDir } = this.container;
    const recipe = new GenericContainer(image)
      .withExposedPorts({ container: port, host: this.port })
      .withEnvironment(env)
      .withCopyFilesToContainer(files);
    if (command) recipe.withCommand(command);
    if (dataDir) {
      // As this user, so that a test can read and remove what the server writes.
      const { uid, gid } = userInfo();
      recipe.withBindMounts([{ source: this.dir, target: dataDir }]).withUser(`${uid}:${gid}`);
    }
    this.started = await recipe.start();
    this.url = this.kind.url(this.started.getHost(), this.port);
    await eventually(async () => {
      if ((await this.kind.isReady?.(this.url)) === false)
        throw new Error(`${this.kind.name} did not become ready at ${this.url}.`);
    });
  }

  async stop(): Promise<void> {
    await this.started?.stop({ timeout: STOP_MS });
  }
}
