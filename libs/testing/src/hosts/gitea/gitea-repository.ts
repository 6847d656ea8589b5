import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { z } from 'zod';
import { TestRepo, type Files } from '../../test-repo.js';
import type { Person, PullOptions, TestRepository } from '../host-world.js';
import { GiteaPull } from './gitea-pull.js';
import type { GiteaUser } from './gitea-user.js';

export type People = Readonly<Record<Person | 'bot' | 'admin', GiteaUser>>;

export interface Webhooks {
  readonly secret: string;
  /** Gives the address by which the server reaches one of this machine's. */
  reach(url: string): Promise<string>;
}

/** The boxes that docs/hosts.md says to tick. */
const EVENTS = ['pull_request_only', 'pull_request_sync', 'pull_request_comment', 'pull_request_review'];

/** It belongs to the maintainer. The outsider and the bot can only read it, and the bot cannot read its fork. */
export class GiteaRepository implements TestRepository {
  readonly ref: TestRepository['ref'];
  readonly url: string;
  /** `owner/name` */
  readonly path: string;
  readonly clone = new TestRepo();
  private fork: Promise<unknown> | undefined;
  private branches = 0;

  constructor(
    readonly people: People,
    name: string,
    private readonly webhooks: Webhooks,
  ) {
    const { login: owner, serverUrl } = people.maintainer;
    this.ref = { host: 'gitea', owner, name };
    this.path = `${owner}/${name}`;
    this.url = `${serverUrl}/${this.path}`;
  }

  async create(files: Files): Promise<this> {
    const { maintainer, outsider, bot } = this.people;
    await maintainer.api('POST', '/user/repos', {
      name: this.ref.name,
      private: true,
      default_branch: 'main',
    });
    for (const { login } of [outsider, bot]) {
      await maintainer.api('PUT', `/repos/${this.path}/collaborators/${login}`, { permission: 'read' });
    }
    this.clone.commit(files, 'Start');
    await this.push('maintainer', 'main');
    return this;
  }

  commit(files: Files, message?: string): Promise<string> {
    this.clone.git('checkout', '--quiet', 'main');
    this.clone.commit(files, message);
    return this.push('maintainer', 'main');
  }

  async open(files: Files, options: PullOptions = {}): Promise<GiteaPull> {
    const { title = 'A change', by = 'maintainer', draft = false } = options;
    const author = this.people[by];
    const branch = `change-${++this.branches}`;
    this.clone.git('checkout', '--quiet', '-b', branch, 'main');
    this.clone.commit(files, title);
    if (by === 'outsider') await (this.fork ??= author.api('POST', `/repos/${this.path}/forks`, {}));
    await this.push(by, branch);
    const created = await author.api('POST', `/repos/${this.path}/pulls`, {
      title: draft ? `WIP: ${title}` : title,
      base: 'main',
      head: by === 'outsider' ? `${author.login}:${branch}` : branch,
    });
    return new GiteaPull(this, z.object({ number: z.int() }).parse(created).number, branch, by);
  }

  async sendWebhooksTo(url: string): Promise<void> {
    const config = {
      url: await this.webhooks.reach(url),
      content_type: 'json',
      secret: this.webhooks.secret,
    };
    const hook = { type: 'gitea', active: true, events: EVENTS, config };
    await this.people.maintainer.api('POST', `/repos/${this.path}/hooks`, hook);
  }

  /** To this person's own copy. It does not block, since the test's process may be receiving webhooks. */
  async push(by: Person, branch: string): Promise<string> {
    const user = this.people[by];
    const head = this.clone.git('rev-parse', branch).trim();
    const args = [
      'push',
      '--quiet',
      user.gitUrl(`${user.login}/${this.ref.name}`),
      `+${head}:refs/heads/${branch}`,
    ];
    const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1' };
    await promisify(execFile)('git', args, { cwd: this.clone.dir, env });
    return head;
  }

  pullMain(): void {
    this.clone.git('checkout', '--quiet', 'main');
    this.clone.git('pull', '--quiet', '--ff-only', this.people.maintainer.gitUrl(this.path), 'main');
  }
}
