import { realpath, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { PrecedentError } from '@precedent/contracts';
import { ObjectStore } from '../git/object-store.js';
import { GitFailure, inherit, onRefusal, runGit, type Git } from '../git/run-git.js';
import { systemCode } from '../storage/on-missing.js';
import type { PrivateFolders } from '../storage/private-folders.js';

const DEFAULT_BRANCHES = ['main', 'master', 'trunk', 'develop'];

/** Where git finds the user's configuration, which says which folders are safe and who the user is. */
const CONFIG_SOURCES =
  /^(HOME|USERPROFILE|XDG_CONFIG_HOME|SUDO_UID|GIT_CONFIG_(GLOBAL|SYSTEM|NOSYSTEM|COUNT|KEY_\d+|VALUE_\d+))$/;

/**
 * A repository on this machine. Only here does git see the user's configuration, and only to read refs
 * and settings: commands that open no index and no file, and so start no filter, hook or monitor.
 */
export class LocalRepository {
  private constructor(
    /** The top of the working tree; for a bare repository, its git directory. */
    readonly root: string,
    readonly hasWorkTree: boolean,
    /** Holds this worktree's index. */
    readonly gitDir: string,
    /** Holds what all worktrees share. */
    readonly commonDir: string,
    readonly store: ObjectStore,
    private readonly git: Git,
  ) {}

  static async open(folder: string, folders: PrivateFolders): Promise<LocalRepository> {
    const dir = await existingFolder(folder);
    const facts = [
      '--is-inside-work-tree',
      '--show-object-format',
      '--git-dir',
      '--git-common-dir',
      '--show-cdup',
    ];
    const output = await userGit(dir)(['rev-parse', ...facts]).catch((error: unknown) => {
      throw error instanceof GitFailure ? notARepository(dir, error) : error;
    });
    const [inside, format, own = '', common = '', up = ''] = output.toString().split('\n');
    const [gitDir, commonDir] = [resolve(dir, own), resolve(dir, common)];
    const root = inside === 'true' ? resolve(dir, up) : gitDir;
    const store = await ObjectStore.open(
      {
        format: format === 'sha256' ? format : 'sha1',
        objectDirs: [join(commonDir, 'objects')],
        shallowFile: join(commonDir, 'shallow'),
      },
      folders,
    );
    return new LocalRepository(root, inside === 'true', gitDir, commonDir, store, userGit(root));
  }

  /** The id of the commit, or of the tree, that a ref names. It goes in on stdin, so it is never an option. */
  async resolve(ref: string, type: 'commit' | 'tree' = 'commit'): Promise<string | undefined> {
    if (/[\0\r\n]/.test(ref) || ref.trim() === '') return undefined;
    // After `:/`, all that follows is text to search the log for.
    const input = ref.startsWith(':/') ? `${ref}\n` : `${ref}^{${type}}\n`;
    const output = await this.git(['cat-file', '--batch-check'], { input }).catch(onRefusal(''));
    return new RegExp(`^([0-9a-f]{40,64}) ${type} \\d+\n$`).exec(output.toString())?.[1];
  }

  /** Settings whose lower-case names match. Where one is set twice, the later entry holds. */
  async settings(pattern: string, ...options: string[]): Promise<[name: string, value: string][]> {
    const output = await this.git(['config', '-z', ...options, '--get-regexp', pattern], { accept: [1] });
    const entries = output.toString().split('\0').slice(0, -1);
    return entries.map((entry) => {
      const [name = '', ...value] = entry.split('\n');
      // A name with no value is git's way to write `true`.
      return [name, value.length === 0 ? 'true' : value.join('\n')];
    });
  }

  async user(): Promise<string | undefined> {
    const settings = new Map(await this.settings('^user\\.(name|email)$'));
    return [settings.get('user.name'), settings.get('user.email')].find(Boolean);
  }

  /** Whether it was cloned with a filter, and so fetches objects only when a git command of the user's needs them. */
  async isPartial(): Promise<boolean> {
    return (await this.settings('^(remote\\..*\\.promisor|extensions\\.partialclone)$')).length > 0;
  }

  /** `origin`, else the first. */
  async remote(): Promise<{ name: string; url: string } | undefined> {
    const remotes = (await this.settings('^remote\\..*\\.url$')).map(([key, url]) => ({
      name: key.slice('remote.'.length, -'.url'.length),
      url,
    }));
    return remotes.find(({ name }) => name === 'origin') ?? remotes[0];
  }

  /** A shorthand such as `gh:owner/name` is spelt out. Other rewriting, as to a mirror, is the user's own. */
  async remoteUrl(): Promise<string | undefined> {
    const remote = await this.remote();
    if (!remote || !/^[\w-]+:(?!\/\/)/.test(remote.url)) return remote?.url;
    const output = await this.git(['remote', 'get-url', '--', remote.name]).catch(onRefusal(remote.url));
    return output.toString().trim();
  }

  async defaultBranch(): Promise<{ name: string; commit: string } | undefined> {
    const tracking = `refs/remotes/${(await this.remote())?.name ?? 'origin'}`;
    const refs = [
      `${tracking}/HEAD`,
      ...DEFAULT_BRANCHES.flatMap((name) => [`refs/heads/${name}`, `${tracking}/${name}`]),
    ];
    const output = await this.git(['for-each-ref', '--format=%(refname) %(objectname) %(symref)', ...refs]);
    const rows = output.toString().split('\n');
    const found = refs.flatMap((ref) => rows.filter((row) => row.startsWith(`${ref} `)))[0];
    if (found === undefined) return undefined;
    const [ref = '', commit = '', target = ''] = found.split(' ');
    return { name: (target || ref).replace(/^refs\/(heads|remotes)\//, ''), commit };
  }
}

function userGit(dir: string): Git {
  const env = inherit(Object.keys(process.env).filter((name) => CONFIG_SOURCES.test(name)));
  return (args, options) => runGit(['-C', dir, ...args], { ...options, env });
}

async function existingFolder(folder: string): Promise<string> {
  const named = JSON.stringify(folder);
  const stats = await stat(folder).catch((error: unknown) => {
    const problem = systemCode(error) === 'EACCES' ? 'cannot be read' : 'does not exist';
    throw new PrecedentError('invalid-input', `The folder ${named} ${problem}.`, { cause: error });
  });
  if (stats.isDirectory()) return realpath(folder);
  throw new PrecedentError('invalid-input', `${named} is a file. Name the repository's folder.`);
}

function notARepository(dir: string, { reason }: GitFailure): PrecedentError {
  const named = JSON.stringify(dir);
  if (reason.startsWith('not a git repository (or any')) {
    return new PrecedentError('invalid-input', `${named} is not in a git repository. Name one with --repo.`);
  }
  const advice = /dubious ownership|unsafe repository/.test(reason)
    ? " If you trust its owner, add it to git's safe.directory setting."
    : '';
  return new PrecedentError('invalid-input', `git cannot open ${named}: ${reason}.${advice}`);
}
