import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { tempDir } from './temp-dir.js';

/** File contents by path; `null` deletes. */
export type Files = Record<string, string | Uint8Array | null>;

/** One script, since starting a program from a test's large process takes longer than git runs. */
const COMMIT = `git add --all &&
git -c maintenance.auto=false commit --quiet --allow-empty --message "$1" >&2 &&
git rev-parse HEAD`;

/** A real git repository on branch `main`, untouched by the developer's own git configuration. */
export class TestRepo {
  readonly dir = tempDir();

  constructor(files?: Files) {
    this.git('init', '--quiet', '--initial-branch=main');
    appendFileSync(join(this.dir, '.git/config'), '[user]\nname = Test Author\nemail = author@example.com\n');
    if (files) this.commit(files, 'Start');
  }

  git(...args: string[]): string {
    return this.run('git', args);
  }

  write(files: Files): this {
    for (const [path, content] of Object.entries(files)) {
      const file = join(this.dir, path);
      if (content === null) {
        rmSync(file);
      } else {
        mkdirSync(dirname(file), { recursive: true });
        writeFileSync(file, content);
      }
    }
    return this;
  }

  /** Writes the files, commits everything, and returns the commit's id. */
  commit(files: Files, message = 'Change'): string {
    return this.write(files).run('/bin/sh', ['-c', COMMIT, 'commit', message]).trim();
  }

  branch(name: string): this {
    this.git('checkout', '--quiet', '-b', name);
    return this;
  }

  private run(program: string, args: readonly string[]): string {
    return execFileSync(program, args, {
      cwd: this.dir,
      encoding: 'utf8',
      maxBuffer: Infinity,
      stdio: ['ignore', 'pipe', 'pipe'],
      env: { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' },
    });
  }
}
