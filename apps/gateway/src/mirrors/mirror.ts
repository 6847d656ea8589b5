import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rename, rm, stat, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { digest, PrecedentError } from '@precedent/contracts';
import type { GitRemote } from '@precedent/hosts';
import { log } from '@precedent/telemetry';
import pLimit from 'p-limit';
import type { Answers } from '../git/answers.js';
import { ObjectStore, type ObjectFormat } from '../git/object-store.js';
import { onRefusal } from '../git/run-git.js';
import { onMissing } from '../storage/on-missing.js';
import type { PrivateFolders } from '../storage/private-folders.js';
import { keepCommitGraph } from './commit-graph.js';
import { filesIn, mergePacks, movePacks, packDir } from './packs.js';
import { askRemote } from './remote.js';

/** Its text tells one clone from the next in the same place, and its time says when that was last used. */
export const STAMP = 'used';
/** Refs only tell the host what need not be sent again, so the latest are enough. */
export const MAX_TIPS = 100;

const TIPS = 'refs/tips';
const CLONE_TIMEOUT_MS = 60 * 60_000;
const FETCH_TIMEOUT_MS = 10 * 60_000;
const HEARTBEAT_MS = 60_000;
const MAX_KNOWN = 1000;

/** Leaves some of the git processes to reviews whose mirrors are there. */
const clones = pLimit(2);

/**
 * A bare repository that git never writes to. Each fetch runs in a private folder, and its pack is moved in once
 * git has checked it. So there is no lock to go stale, and a commit that is here has all its files and history.
 */
export class Mirror {
  readonly dir: string;
  /** Runs this process's fetches in turn, so that two reviews do not both clone. */
  readonly inTurn = pLimit(1);
  private known = { packs: '', commits: new Map<string, string>() };

  constructor(
    private readonly folders: PrivateFolders,
    private readonly name: string,
    private readonly format: ObjectFormat,
    private readonly answers: Answers,
  ) {
    this.dir = join(folders.root, name);
  }

  store(): Promise<ObjectStore> {
    const objectDirs = [join(this.dir, 'objects')];
    const shallowFile = join(this.dir, 'shallow');
    return ObjectStore.open({ format: this.format, objectDirs, shallowFile }, this.folders, this.answers);
  }

  /** Marks it as in use, and gives the full id of each of these commits that is here. */
  async find(ids: readonly string[]): Promise<Map<string, string>> {
    const stats = (await this.touch()) && (await stat(packDir(this.dir)).catch(onMissing(undefined)));
    if (!stats) return new Map();
    const packs = `${stats.ino} ${stats.mtimeMs}`;
    if (this.known.packs !== packs || this.known.commits.size > MAX_KNOWN) {
      this.known = { packs, commits: new Map() };
    }
    const { commits } = this.known;
    const unknown = ids.filter((id) => !commits.has(id));
    if (unknown.length > 0) for (const [id, commit] of await this.lookUp(unknown)) commits.set(id, commit);
    return new Map([...commits].filter(([id]) => ids.includes(id)));
  }

  /** Fetches a ref, or a commit by its full id, and gives the commit. */
  async fetch(remote: () => Promise<GitRemote>, source: string): Promise<string> {
    const generation = await this.ensure();
    const heartbeat = setInterval(() => void this.touch().catch(() => false), HEARTBEAT_MS).unref();
    try {
      const isEmpty = (await readdir(packDir(this.dir))).length === 0;
      const work = async (): Promise<string> =>
        this.receive(await remote(), source, generation, isEmpty ? CLONE_TIMEOUT_MS : FETCH_TIMEOUT_MS);
      return await (isEmpty ? clones(work) : work());
    } finally {
      clearInterval(heartbeat);
    }
  }

  /** `fetched` is the commit that the last fetch brought, if it brought one. */
  async tidy(fetched: string | undefined): Promise<void> {
    const tips = (await filesIn(join(this.dir, TIPS))).toSorted((a, b) => b.modifiedAt - a.modifiedAt);
    await Promise.all(tips.slice(MAX_TIPS).map(({ path }) => rm(path, { force: true })));
    await mergePacks(this.dir, await this.store());
    if (fetched) await keepCommitGraph(this.dir, await this.store(), fetched);
  }

  /** Reads every object, so it is for after a failure. Says whether the mirror was damaged, and so removed. */
  async discardIfDamaged(): Promise<boolean> {
    const { git } = await this.store();
    if (!(await this.touch())) return false;
    const options = { env: { GIT_DIR: this.dir }, timeoutMs: CLONE_TIMEOUT_MS };
    if (await git(['fsck', '--no-dangling'], options).catch(onRefusal(undefined))) return false;
    await this.discard();
    return true;
  }

  private async lookUp(ids: readonly string[]): Promise<[id: string, commit: string][]> {
    const { git } = await this.store();
    const input = ids.map((id) => `${id}\n`).join('');
    const listing = await git(['cat-file', '--batch-check'], { input }).catch(onRefusal(undefined));
    const lines = listing?.toString().split('\n') ?? [];
    const found = ids.flatMap((id, index): [string, string][] => {
      const [commit, type] = lines[index]?.split(' ') ?? [];
      return commit && type === 'commit' ? [[id, commit]] : [];
    });
    if (listing && found.length === 0) return [];
    const walk = ['rev-list', '--objects', '--no-walk', '--quiet', ...found.map(([, commit]) => commit)];
    if (listing && (await git(walk).catch(onRefusal(undefined)))) return found;
    await this.discard();
    return [];
  }

  private async receive(
    remote: GitRemote,
    source: string,
    generation: string,
    timeoutMs: number,
  ): Promise<string> {
    const tip = `${TIPS}/${digest([remote.url, source], 24)}`;
    return (await this.store()).withScratch(async (scratch) => {
      const flags = ['--quiet', '--no-tags', '--no-recurse-submodules'];
      await askRemote(scratch, remote, ['fetch', ...flags, '--', remote.url, `${source}:${tip}`], timeoutMs);
      const commit = await readFile(join(scratch.dir, tip), 'utf8').catch(onMissing(undefined));
      const hasLoose = (await readdir(join(scratch.dir, 'objects'))).some((name) => name.length === 2);
      if (commit === undefined || hasLoose) {
        const message = `${remote.url} is shallow, or is not served by git's smart protocol.`;
        throw new PrecedentError('invalid-input', message);
      }
      // The pack leaves out what the mirror held, so it is of no use to another clone.
      if ((await this.generation()) !== generation) {
        throw new PrecedentError('unavailable', `The mirror of ${remote.url} was replaced. Try again.`);
      }
      await movePacks(scratch.dir, this.dir);
      await rename(join(scratch.dir, tip), join(this.dir, tip));
      return commit.trim();
    });
  }

  private async ensure(): Promise<string> {
    const parts = [packDir(this.dir), ...[TIPS, STAMP, 'HEAD'].map((part) => join(this.dir, part))];
    if (existsSync(this.dir) && !parts.every((part) => existsSync(part))) await this.discard();
    const store = await this.store();
    await this.folders.lasting(this.name, async (dir) => {
      await store.scratchIn(dir);
      await Promise.all([
        mkdir(packDir(dir)),
        mkdir(join(dir, TIPS)),
        writeFile(join(dir, STAMP), randomUUID()),
      ]);
    });
    await this.touch();
    return this.generation();
  }

  private generation(): Promise<string> {
    return readFile(join(this.dir, STAMP), 'utf8').catch(onMissing(''));
  }

  private touch(): Promise<boolean> {
    const now = new Date();
    return utimes(join(this.dir, STAMP), now, now).then(() => true, onMissing(false));
  }

  private async discard(): Promise<void> {
    log.warn({ mirror: this.name }, 'A mirror is damaged, and will be fetched anew');
    await this.folders.borrow((bin) => rename(this.dir, join(bin, this.name)).catch(onMissing(undefined)));
  }
}
