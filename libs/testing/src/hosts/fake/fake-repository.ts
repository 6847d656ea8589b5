import { appendFileSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { TestRepo, type Files } from '../../test-repo.js';
import type { PullOptions, TestRepository } from '../host-world.js';
import { FakePull, type HostTraits, type PullSite } from './fake-pull.js';
import type { Quota } from './quota.js';

const OWNER = 'acme';
const FORK_OWNER = 'outsider';
const BARE_CONFIG = '[uploadpack]\nallowFilter = true\n[receive]\nautogc = false\n';

/** What the core offers to a dialect and to its repositories. */
export interface Site extends PullSite {
  readonly gitRoot: string;
  readonly quota: Quota;
  readonly repositories: readonly FakeRepository[];
}

/** Commits are made in a working copy, and pushed to the bare repositories that the host serves. */
export class FakeRepository implements TestRepository {
  readonly id: number;
  readonly ref: { host: 'github' | 'bitbucket'; owner: string; name: string };
  readonly fullName: string;
  readonly forkName: string;
  readonly url: string;
  readonly pulls: FakePull[] = [];
  readonly work: TestRepo;
  webhookUrl: string | undefined;
  isPrivate = true;

  constructor(
    readonly site: Site,
    readonly dialect: HostTraits,
    files: Files,
  ) {
    this.id = site.nextId();
    const name = `project-${site.repositories.length + 1}`;
    this.ref = { host: dialect.name, owner: OWNER, name };
    this.fullName = `${OWNER}/${name}`;
    this.forkName = `${FORK_OWNER}/${name}`;
    this.url = `${site.url}/${this.fullName}`;
    this.work = new TestRepo(files);
    this.publish(this.fullName, 'main');
  }

  commit(files: Files, message?: string): Promise<string> {
    this.work.git('checkout', '--quiet', 'main');
    const commit = this.work.commit(files, message);
    this.publish(this.fullName, 'main');
    return Promise.resolve(commit);
  }

  async open(files: Files, options: PullOptions = {}): Promise<FakePull> {
    const pull = new FakePull(this, this.pulls.length + 1, files, options);
    this.pulls.push(pull);
    await this.site.announce({ kind: 'opened', pull, by: pull.by });
    return pull;
  }

  sendWebhooksTo(url: string): Promise<void> {
    this.webhookUrl = url;
    return Promise.resolve();
  }

  get hasFork(): boolean {
    return existsSync(this.folderOf(this.forkName));
  }

  deleteFork(): void {
    rmSync(this.folderOf(this.forkName), { recursive: true });
  }

  publish(fullName: string, ...refspecs: string[]): void {
    const folder = this.folderOf(fullName);
    if (!existsSync(folder)) {
      this.work.git('init', '--quiet', '--bare', '--template=', '--initial-branch=main', folder);
      appendFileSync(join(folder, 'config'), BARE_CONFIG);
    }
    this.work.git('push', '--quiet', '--force', folder, ...refspecs);
  }

  private folderOf(fullName: string): string {
    return join(this.site.gitRoot, `${fullName}.git`);
  }
}
