import { join } from 'node:path';
import { Injectable } from '@nestjs/common';
import { Settings } from '@precedent/config';
import {
  digest,
  hasCode,
  PrecedentError,
  type HostedPull,
  type PullRef,
  type RepositoryRef,
} from '@precedent/contracts';
import type { GitRemote, Host } from '@precedent/hosts';
import { log } from '@precedent/telemetry';
import { Answers } from '../git/answers.js';
import type { ObjectFormat, ObjectStore } from '../git/object-store.js';
import { GitFailure } from '../git/run-git.js';
import { PrivateFolders } from '../storage/private-folders.js';
import { evict } from './eviction.js';
import { mergeBase } from './merge-base.js';
import { Mirror } from './mirror.js';
import { askRemote, checkRemote, NotOffered } from './remote.js';
import { branchesOf, byId, formatOf, type Source } from './sources.js';

/** Copies of the hosts' repositories. They are only a cache: any replica can fetch any commit again. */
@Injectable()
export class Mirrors {
  private readonly folders: PrivateFolders;
  private readonly mirrors = new Map<string, Mirror>();
  private readonly answers = new Answers();

  constructor(private readonly settings: Settings) {
    this.folders = new PrivateFolders(join(settings.home, 'mirrors'));
  }

  /** The pull request's merge base and head, in full, fetched if need be. */
  async pin(host: Host, ref: PullRef, pull: HostedPull): Promise<{ base: string | undefined; head: string }> {
    const ids = [pull.target.commit, pull.head];
    const mirror = this.mirrorOf(host, ref, formatOf(ids));
    return mending(mirror, async () => {
      const found = await this.obtain(host, ref, mirror, ids, [...branchesOf(ref, pull), ...byId(ref, ids)]);
      const [target, head] = ids.map((id) => found.get(id));
      if (target === undefined) throw missing(pull.target.commit, pull);
      if (head === undefined) throw missing(pull.head, pull);
      const { git } = await mirror.store();
      return { base: await mergeBase(git, target, head, pull.state === 'merged'), head };
    });
  }

  /** A store that holds these commits. Call it before every read: it keeps the mirror from being evicted. */
  async open(host: Host, ref: PullRef, commits: readonly string[]): Promise<ObjectStore> {
    const mirror = this.mirrorOf(host, ref, formatOf(commits));
    return mending(mirror, async () => {
      const absentAfter = async (sources: readonly Source[]): Promise<string | undefined> => {
        const found = await this.obtain(host, ref, mirror, commits, sources);
        return commits.find((id) => !found.has(id));
      };
      if ((await absentAfter(byId(ref, commits))) !== undefined) {
        const pull = await host.pull(ref);
        const absent = await absentAfter(branchesOf(ref, pull));
        if (absent !== undefined) throw missing(absent, pull);
      }
      return mirror.store();
    });
  }

  /** As `open`, for commits of the default branch. */
  async openBranch(host: Host, repository: RepositoryRef, commits: readonly string[]): Promise<ObjectStore> {
    const mirror = this.mirrorOf(host, repository, formatOf(commits));
    return mending(mirror, async () => {
      const sources = [{ repository, ref: 'HEAD' }, ...byId(repository, commits)];
      const found = await this.obtain(host, repository, mirror, commits, sources);
      const absent = commits.find((id) => !found.has(id));
      if (absent === undefined) return mirror.store();
      const where = `${repository.owner}/${repository.name}`;
      throw new PrecedentError(
        'not-found',
        `Commit ${absent} of ${where} is gone: it was force-pushed away.`,
      );
    });
  }

  /** The default branch as it is now. */
  async defaultBranch(
    host: Host,
    repository: RepositoryRef,
  ): Promise<{ store: ObjectStore; commit: string }> {
    const remote = await remoteOf(host, repository);
    // Asked first, since the id's length tells which kind of mirror the repository needs.
    const anyStore = await this.mirrorOf(host, repository, 'sha1').store();
    const listing = await anyStore
      .withScratch((scratch) => askRemote(scratch, remote, ['ls-remote', '--', remote.url, 'HEAD']))
      .catch(asUnavailable);
    const tip = /^(\w+)\tHEAD$/m.exec(listing)?.[1];
    if (tip === undefined) throw new PrecedentError('not-found', `${remote.url} has no commits yet.`);
    const mirror = this.mirrorOf(host, repository, formatOf([tip]));
    return mending(mirror, async () => {
      const found = await this.obtain(host, repository, mirror, [tip], [{ repository, ref: 'HEAD' }]);
      if (found.has(tip)) return { store: await mirror.store(), commit: tip };
      throw new PrecedentError('unavailable', `The default branch of ${remote.url} is moving. Try again.`);
    });
  }

  /** The first of these commits that the host has. Those in `pushed` are also sought outside the default branch. */
  async firstHeld(
    host: Host,
    repository: RepositoryRef,
    commits: readonly string[],
    pushed: readonly string[],
  ): Promise<string | undefined> {
    const tip = await this.defaultBranch(host, repository);
    const mirror = this.mirrorOf(host, repository, formatOf([tip.commit]));
    return mending(mirror, async () => {
      const ids = commits.filter(({ length }) => length === tip.commit.length);
      const held = await mirror.find(ids);
      for (const id of ids) {
        if (held.has(id)) return id;
        if (!pushed.includes(id)) continue;
        if ((await this.obtain(host, repository, mirror, [id], byId(repository, [id]))).has(id)) return id;
      }
      return undefined;
    });
  }

  /** For when git fails to read a store. If its mirror is damaged this says so, and `open` fetches it anew. */
  async discardIfDamaged({ location }: ObjectStore): Promise<boolean> {
    const mirror = this.mirrors
      .values()
      .find(({ dir }) => location.objectDirs.includes(join(dir, 'objects')));
    return mirror?.inTurn(() => mirror.discardIfDamaged()) ?? false;
  }

  private mirrorOf({ webUrl }: Host, { owner, name }: RepositoryRef, format: ObjectFormat): Mirror {
    const folder = `${digest([webUrl, owner.toLowerCase(), name.toLowerCase(), format], 32)}.git`;
    const mirror = this.mirrors.get(folder) ?? new Mirror(this.folders, folder, format, this.answers);
    this.mirrors.set(folder, mirror);
    return mirror;
  }

  /** Fetches one source after another until the commits are there, and gives those that are. */
  private async obtain(
    host: Host,
    home: RepositoryRef,
    mirror: Mirror,
    ids: readonly string[],
    sources: readonly Source[],
  ): Promise<Map<string, string>> {
    let found = await mirror.find(ids);
    const lacksAny = (wanted: readonly string[]): boolean => wanted.some((id) => !found.has(id));
    if (!lacksAny(ids)) return found;
    const mustWait = mirror.inTurn.activeCount + mirror.inTurn.pendingCount > 0;
    return mirror.inTurn(async () => {
      await this.folders.removeAbandoned();
      if (mustWait) found = await mirror.find(ids);
      for (const { repository, ref, only } of sources) {
        if (!lacksAny(only === undefined ? ids : [only])) continue;
        const isFork = repository.owner !== home.owner || repository.name !== home.name;
        const fetched = await mirror
          .fetch(() => remoteOf(host, repository), ref)
          .catch((error: unknown) => {
            if (!(error instanceof NotOffered || (isFork && hasCode(error, 'not-found')))) throw error;
            return undefined;
          });
        await this.tidy(mirror, fetched);
        found = await mirror.find(ids);
      }
      return found;
    });
  }

  private async tidy(mirror: Mirror, fetched: string | undefined): Promise<void> {
    for (const chore of [
      () => evict(this.folders, this.settings.hosts.mirrorBytes),
      () => mirror.tidy(fetched),
    ]) {
      await chore().catch((error: unknown) => {
        log.warn({ error }, 'Mirrors could not be tidied');
      });
    }
  }
}

async function remoteOf(host: Host, repository: RepositoryRef): Promise<GitRemote> {
  return checkRemote(await host.remote(repository), host.webUrl);
}

/** A failure that the host does not explain may be the mirror's, and then a new one is tried. */
async function mending<T>(mirror: Mirror, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    const wasDamaged = error instanceof GitFailure && (await mirror.inTurn(() => mirror.discardIfDamaged()));
    return wasDamaged ? work().catch(asUnavailable) : asUnavailable(error);
  }
}

function asUnavailable(error: unknown): never {
  throw error instanceof GitFailure ? new PrecedentError('unavailable', error.message) : error;
}

/** Just after a push, a host can name a commit before git is able to fetch it. */
function missing(id: string, { state, source, head, target, url }: HostedPull): PrecedentError {
  const isCurrent = [head, target.commit].some((current) => id.startsWith(current));
  return state === 'open' && source && isCurrent
    ? new PrecedentError('unavailable', `Commit ${id} of ${url} cannot be fetched yet. Try again shortly.`)
    : new PrecedentError(
        'not-found',
        `Commit ${id} of ${url} is gone: it was force-pushed away, or deleted.`,
      );
}
