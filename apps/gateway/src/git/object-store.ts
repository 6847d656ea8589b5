import { createHash } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import type { PrivateFolders } from '../storage/private-folders.js';
import type { Answers } from './answers.js';
import { runGit, type Environment, type Git } from './run-git.js';

export type ObjectFormat = 'sha1' | 'sha256';

/** Where a repository keeps its objects. A working copy, a snapshot and a bare mirror all come down to this. */
export interface ObjectLocation {
  readonly format: ObjectFormat;
  readonly objectDirs: readonly string[];
  /** Lists the commits at which a shallow clone's history is cut. It need not exist. */
  readonly shallowFile: string;
}

/** A git directory of our own that borrows a store's objects, and takes whatever git writes. */
export interface Scratch {
  readonly dir: string;
  readonly git: Git;
}

const NO_CONFIG: Environment = { GIT_CONFIG_NOSYSTEM: '1', GIT_ATTR_NOSYSTEM: '1' };

/**
 * Reads a repository's objects through an empty git directory of our own. The repository's configuration,
 * attributes, hooks, grafts and mailmap are out of git's sight, and so are the user's: nothing there can
 * run a program or alter an answer, whichever options later versions of git may add.
 */
export class ObjectStore {
  readonly git: Git;

  private constructor(
    readonly location: ObjectLocation,
    private readonly folders: PrivateFolders,
    dir: string,
    private readonly answers: Answers | undefined,
  ) {
    const git = gitIn(dir, location);
    this.git = (args, options) =>
      options?.lasting ? this.lasting([args, options.input], () => git(args, options)) : git(args, options);
  }

  /** `answers` is for a store whose commits are all whole. A working copy may be shallow or partial, and grow. */
  static async open(
    location: ObjectLocation,
    folders: PrivateFolders,
    answers?: Answers,
  ): Promise<ObjectStore> {
    const dir = await folders.lasting(`reader-${location.format}`, (dir) => initialise(dir, location.format));
    return new ObjectStore(location, folders, dir, answers);
  }

  /** For an answer that follows from `question` and the objects that it names. */
  lasting(question: readonly unknown[], ask: () => Promise<Buffer>): Promise<Buffer> {
    return this.answers?.to([this.location.objectDirs, question], ask) ?? ask();
  }

  get emptyTree(): string {
    return createHash(this.location.format).update('tree 0\0').digest('hex');
  }

  get emptyBlob(): string {
    return createHash(this.location.format).update('blob 0\0').digest('hex');
  }

  /** Makes `dir` a git directory that borrows these objects. */
  async scratchIn(dir: string): Promise<Scratch> {
    await initialise(dir, this.location.format);
    return { dir, git: gitIn(dir, this.location) };
  }

  withScratch<T>(work: (scratch: Scratch) => Promise<T>): Promise<T> {
    return this.folders.borrow(async (dir) => work(await this.scratchIn(dir)));
  }
}

async function initialise(dir: string, format: ObjectFormat): Promise<void> {
  const extension =
    format === 'sha1' ? '' : `repositoryFormatVersion = 1\n[extensions]\nobjectFormat = ${format}\n`;
  await Promise.all([
    mkdir(join(dir, 'refs')),
    mkdir(join(dir, 'objects')),
    writeFile(join(dir, 'HEAD'), 'ref: refs/heads/none\n'),
    writeFile(join(dir, 'config'), `[core]\nbare = true\n${extension}`),
  ]);
}

function gitIn(dir: string, { objectDirs, shallowFile }: ObjectLocation): Git {
  const env: Environment = {
    ...NO_CONFIG,
    GIT_DIR: dir,
    // Quoted, since a folder's name may hold the delimiter.
    GIT_ALTERNATE_OBJECT_DIRECTORIES: objectDirs
      .map((objectDir) => `"${objectDir.replace(/["\\]/g, '\\$&')}"`)
      .join(delimiter),
    GIT_SHALLOW_FILE: shallowFile,
  };
  return (args, options) => runGit(args, { ...options, env: { ...env, ...options?.env } });
}
