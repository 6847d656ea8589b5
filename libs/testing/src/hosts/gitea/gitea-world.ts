import { randomBytes } from 'node:crypto';
import { describeWithServer } from '../../servers/describe-with-server.js';
import { ContainerServer } from '../../servers/container-server.js';
import type { Files } from '../../test-repo.js';
import type { HostWorld } from '../host-world.js';
import { GiteaRepository, type People, type Webhooks } from './gitea-repository.js';
import { giteaServer } from './gitea-server.js';
import { GiteaUser } from './gitea-user.js';

/** What docs/hosts.md tells a team to grant. */
const BOT_SCOPES = ['write:repository', 'write:issue', 'read:user', 'read:organization'];

export class GiteaWorld implements HostWorld {
  private repositories = 0;

  private constructor(
    readonly env: Readonly<Record<string, string>>,
    readonly people: People,
    private readonly webhooks: Webhooks,
  ) {}

  static async on(url: string, reach: Webhooks['reach']): Promise<GiteaWorld> {
    // The first account on a server becomes its administrator.
    const people = {
      admin: await GiteaUser.signUp(url, 'operator'),
      maintainer: await GiteaUser.signUp(url, 'maintainer'),
      outsider: await GiteaUser.signUp(url, 'outsider'),
      bot: await GiteaUser.signUp(url, 'precedent-bot'),
    };
    const secret = randomBytes(16).toString('hex');
    const env = {
      GITEA_URL: url,
      GITEA_TOKEN: await people.bot.token(BOT_SCOPES),
      GITEA_WEBHOOK_SECRET: secret,
    };
    return new GiteaWorld(env, people, { secret, reach });
  }

  repository(files: Files): Promise<GiteaRepository> {
    return new GiteaRepository(this.people, `project-${++this.repositories}`, this.webhooks).create(files);
  }

  /** The server ends with its suite, and all that is on it. */
  close(): Promise<void> {
    return Promise.resolve();
  }
}

/** A suite with a real Gitea of its own, or one that is skipped and named. Await it at the top of the file. */
export async function describeWithGitea(
  name: string,
  suite: (world: () => GiteaWorld) => void,
): Promise<void> {
  const { beforeAll } = await import('@jest/globals');
  const kind = giteaServer();
  await describeWithServer(kind, name, (server) => {
    let world: GiteaWorld;
    beforeAll(async () => {
      const isContainer = server() instanceof ContainerServer;
      world = await GiteaWorld.on(server().url, isContainer ? fromContainer : (url) => Promise.resolve(url));
    });
    suite(() => world);
  });
}

async function fromContainer(address: string): Promise<string> {
  const { TestContainers } = await import('testcontainers');
  const url = new URL(address);
  await TestContainers.exposeHostPorts(Number(url.port));
  return Object.assign(url, { hostname: 'host.testcontainers.internal' }).href;
}
