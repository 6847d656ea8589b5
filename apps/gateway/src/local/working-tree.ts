import { copyFile, mkdir, readdir, readFile, stat, utimes, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { isAbsolute, join, relative } from 'node:path';
import type { Scratch } from '../git/object-store.js';
import { rawFields, rawInput, type RawPath } from '../git/raw-path.js';
import type { Git } from '../git/run-git.js';
import { onMissing } from '../storage/on-missing.js';
import type { LocalRepository } from './local-repository.js';

/** The settings that say how files were checked out. Without them, every file could look changed. */
const CHECKOUT_SETTINGS =
  '^core\\.(autocrlf|eol|filemode|symlinks|ignorecase|precomposeunicode|sparsecheckout|trustctime|checkstat)$';

/** Outranks every `.gitattributes`: a change must not get to rewrite its own text on the way in. */
const NO_CONVERSION = '* -filter -ident -working-tree-encoding\n';

/** The user's files, seen through a copy of their index in a git directory of our own. */
export class WorkingTree {
  private constructor(
    private readonly git: Git,
    /** Keeps the gateway's own folders out, should the data folder lie inside the repository. */
    private readonly excludes: readonly string[],
  ) {}

  static async attach(repository: LocalRepository, scratch: Scratch, home: string): Promise<WorkingTree> {
    const { root, gitDir, commonDir } = repository;
    const info = join(scratch.dir, 'info');
    await mkdir(info);
    const [checkout, ignoreFiles] = await Promise.all([
      repository.settings(CHECKOUT_SETTINGS),
      repository.settings('^core\\.excludesfile$', '--type=path'),
      copyIndex(gitDir, scratch.dir),
      writeFile(join(info, 'attributes'), NO_CONVERSION),
      copyFile(join(commonDir, 'info', 'exclude'), join(info, 'exclude')).catch(onMissing(undefined)),
    ]);
    const settings = [
      ['core.bare', 'false'],
      ['core.excludesfile', defaultIgnoreFile()],
      ...checkout,
      ...ignoreFiles,
    ].flatMap((setting) => ['-c', setting.join('=')]);
    const git: Git = (args, options) =>
      scratch.git(['-C', root, `--work-tree=${root}`, ...settings, ...args], options);
    return new WorkingTree(git, patternsFor(relative(root, home)));
  }

  /**
   * Stages deletions, which copies no file, and lists what is still unstaged or untracked. A repository
   * inside this one is listed as a folder, with a final slash.
   */
  async survey(): Promise<RawPath[]> {
    await this.git(['update-index', '-q', '--unmerged', '--ignore-submodules', '--refresh']);
    // `dirty` keeps git from running `git status` in each submodule, under that submodule's configuration.
    const fields = rawFields(
      await this.git(['diff-files', '-z', '--name-status', '--ignore-submodules=dirty']),
    );
    const deleted = new Set<RawPath>();
    const modified = new Set<RawPath>();
    for (let at = 0; at < fields.length; at += 2) {
      (fields[at] === 'D' ? deleted : modified).add(fields[at + 1] ?? '');
    }
    await this.unstage([...deleted]);
    const untracked = await this.git(['ls-files', '-z', '--others', '--exclude-standard', ...this.excludes]);
    return [...modified.difference(deleted), ...rawFields(untracked)];
  }

  async submodules(): Promise<RawPath[]> {
    const entries = rawFields(await this.git(['ls-files', '-z', '--stage']));
    return entries.flatMap((entry) =>
      entry.startsWith('160000 ') ? entry.slice(entry.indexOf('\t') + 1) : [],
    );
  }

  async differsFrom(commit: string): Promise<boolean> {
    if ((await this.survey()).length > 0) return true;
    return (await this.git(['diff-index', '--cached', '--name-only', commit], { truncateAt: 1 })).length > 0;
  }

  stage(paths: readonly RawPath[]): Promise<void> {
    return this.updateIndex(['--add', '--remove', '--replace'], paths);
  }

  unstage(paths: readonly RawPath[]): Promise<void> {
    return this.updateIndex(['--force-remove'], paths);
  }

  /** Commits what is staged, so that blame reaches through it into the real history. */
  async commit(parent: string | undefined): Promise<string> {
    // A sparse, partial clone has entries whose files it never fetched.
    const tree = (await this.git(['write-tree', '--missing-ok'])).toString().trim();
    const identity = ['-c', 'user.name=Not committed yet', '-c', 'user.email=uncommitted@example.com'];
    const parents = parent === undefined ? [] : ['-p', parent];
    const output = await this.git([...identity, 'commit-tree', ...parents, '-m', 'Work in progress', tree]);
    return output.toString().trim();
  }

  private async updateIndex(options: readonly string[], paths: readonly RawPath[]): Promise<void> {
    if (paths.length > 0)
      await this.git(['update-index', ...options, '-z', '--stdin'], { input: rawInput(paths) });
  }
}

async function copyIndex(from: string, to: string): Promise<void> {
  const stats = await stat(join(from, 'index')).catch(onMissing(undefined));
  if (!stats) return;
  await writeFile(join(to, 'index'), await readFile(join(from, 'index')));
  // git rereads a file that is no older than the index. A newer copy would hide an edit made in that instant.
  await utimes(join(to, 'index'), stats.atime, Math.floor(stats.mtimeMs / 1000));
  const shared = (await readdir(from)).filter((name) => name.startsWith('sharedindex.'));
  await Promise.all(
    shared.map((name) => copyFile(join(from, name), join(to, name)).catch(onMissing(undefined))),
  );
}

function defaultIgnoreFile(): string {
  const { XDG_CONFIG_HOME, HOME = homedir() } = process.env;
  return XDG_CONFIG_HOME ? join(XDG_CONFIG_HOME, 'git', 'ignore') : join(HOME, '.config', 'git', 'ignore');
}

function patternsFor(folder: string): string[] {
  const outside = folder === '..' || folder.startsWith('../') || isAbsolute(folder);
  return outside ? [] : [`--exclude=/${(folder || 'gateway').replace(/[\\*?[ ]/g, '\\$&')}/`];
}
