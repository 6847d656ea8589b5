import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

/** A scratch clone that borrows a repository's objects, so that nothing is written to the original. */
export class Repository {
  constructor(source, dir) {
    execFileSync('git', ['clone', '--quiet', '--bare', '--shared', source, dir]);
    this.dir = dir;
  }

  git(args, input) {
    const config = [
      '-c',
      'user.name=Replay',
      '-c',
      'user.email=replay@example.com',
      '-c',
      'core.quotePath=false',
    ];
    const env = { PATH: process.env.PATH, GIT_INDEX_FILE: join(this.dir, 'replay-index') };
    return execFileSync('git', [...config, ...args], {
      cwd: this.dir,
      env,
      input,
      encoding: 'utf8',
      maxBuffer: Infinity,
      stdio: 'pipe',
    });
  }

  /** Undefined where git refuses. */
  attempt(args, input) {
    try {
      return this.git(args, input);
    } catch {
      return undefined;
    }
  }

  lines(...args) {
    return this.git(args).split('\n').filter(Boolean);
  }

  /** Newest first, without merges. */
  log(...args) {
    const records = this.git([
      'log',
      '--topo-order',
      '--no-merges',
      '--name-only',
      '--format=%x01%H %P%x02%B%x02',
      ...args,
    ]);
    return records
      .split('\x01')
      .slice(1)
      .map((record) => {
        const [ids, message, files] = record.split('\x02');
        const [id, parent] = ids.split(' ');
        return {
          id,
          parent,
          message,
          subject: message.split('\n')[0],
          files: files.split('\n').filter(Boolean),
        };
      });
  }

  /** A commit on `base` with these files written, or deleted where null. */
  commit(base, files) {
    this.git(['read-tree', base]);
    const rows = Object.entries(files).map(([path, text]) =>
      text === null
        ? `0 ${'0'.repeat(40)}\t${path}\n`
        : `100644 ${this.git(['hash-object', '-w', '--stdin'], text).trim()}\t${path}\n`,
    );
    this.git(['update-index', '--index-info'], rows.join(''));
    return this.git(['commit-tree', '-p', base, '-m', 'Change', this.git(['write-tree']).trim()]).trim();
  }

  /** The files that a past commit gives when it is applied to `base`, less those where it conflicts. */
  applyAgain(commit, base) {
    this.git(['read-tree', base]);
    for (const path of this.lines('diff', '--name-only', '--no-renames', `${commit}^`, commit)) {
      this.attempt(
        ['apply', '--cached', '-C1'],
        this.git(['diff', '--no-renames', `${commit}^`, commit, '--', path]),
      );
    }
    const tree = this.git(['write-tree']).trim();
    return this.lines('diff', '--name-only', '--no-renames', base, tree).map((path) => ({
      path,
      before: this.attempt(['show', `${base}:${path}`]),
      after: this.attempt(['show', `${tree}:${path}`]),
      added: [
        ...this.git(['diff', '-U0', base, tree, '--', path]).matchAll(/^@@ \S+ \+(\d+)(?:,(\d+))?/gm),
      ].flatMap(([, start, count = 1]) =>
        Array.from({ length: Number(count) }, (_, at) => Number(start) + at),
      ),
    }));
  }
}
