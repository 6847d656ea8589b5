import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect } from '@jest/globals';
import { Settings } from '@precedent/config';
import {
  DescribeChange,
  OpenGitChange,
  ReadChangedFiles,
  type ChangedFile,
  type ChangeRef,
  type RequestSubject,
  type SentTo,
} from '@precedent/contracts';
import { closePorts, openPrivatePorts, startService, type Ports } from '@precedent/service';
import { tempDir, TestRepo, type Files } from '@precedent/testing';
import { gateway } from '../src/index.js';

export const TOKEN = 'ghp_' + 'k3Jd8Lq0Zx7Vb2Nm5Rt9Wy4Hs6Pc1Fg8Ae0U';

/** The gateway on a private bus, as the command line runs it. */
export class TestGateway {
  ports!: Ports;
  private service!: { close(): Promise<void> };

  constructor(readonly home = tempDir()) {}

  async start() {
    this.ports = await openPrivatePorts(new Settings({ PRECEDENT_HOME: this.home }));
    this.service = await startService(gateway, this.ports);
    return this;
  }

  async stop() {
    await this.service.close();
    await closePorts(this.ports);
  }

  ask<S extends RequestSubject>(subject: S, input: SentTo<S>) {
    return this.ports.bus.request(subject, input);
  }

  open(repo: { dir: string }, refs: { base?: string; head?: string } = {}) {
    return this.ask(OpenGitChange, { dir: repo.dir, ...refs });
  }

  /** The outline and every file, as a review asks for them. */
  async read(change: ChangeRef, blame: boolean | 'recent' = false) {
    const outline = await this.ask(DescribeChange, { change });
    const paths = outline.files.map(({ path }) => path);
    const list: ChangedFile[] = [];
    while (list.length < paths.length) {
      list.push(
        ...(await this.ask(ReadChangedFiles, { change, paths: paths.slice(list.length), blame })).files,
      );
    }
    return { change, outline, paths, files: Object.fromEntries(list.map((file) => [file.path, file])) };
  }

  async workInProgress(repo: { dir: string }) {
    return this.read(await this.open(repo));
  }

  async lastCommit(repo: { dir: string }) {
    return this.read(await this.open(repo, { base: 'HEAD^' }), true);
  }

  /** Reads the change from one set of files to another. */
  between(before: Files, after: Files) {
    const repo = new TestRepo(before);
    repo.commit(after);
    return this.lastCommit(repo);
  }

  /** The folders that hold code. */
  privateFolders() {
    const root = join(this.home, 'gateway');
    return readdirSync(root)
      .filter((name) => !name.startsWith('reader-'))
      .map((name) => join(root, name));
  }
}

/** A gateway that runs for the whole test file. */
export function useGateway(): TestGateway {
  const running = new TestGateway();
  beforeAll(() => running.start());
  afterAll(() => running.stop());
  return running;
}

/** The changed lines of a file, as `+text` and `-text`. */
export function edits(file: ChangedFile): string[] {
  return file.hunks
    .flatMap((hunk) => hunk.lines)
    .filter((line) => line.kind !== 'context')
    .map((line) => (line.kind === 'added' ? '+' : '-') + line.text);
}

export function numbered(count: number, word = 'line'): string {
  return Array.from({ length: count }, (_, index) => `${word} ${index + 1}\n`).join('');
}

export function cloneOf(origin: TestRepo, ...options: string[]): TestRepo {
  const clone = new TestRepo();
  rmSync(join(clone.dir, '.git'), { recursive: true });
  clone.git('clone', '--quiet', ...options, `file://${origin.dir}`, '.');
  return clone;
}

export async function withEnvironment<T>(variables: Record<string, string>, work: () => Promise<T>) {
  const original = process.env;
  process.env = { ...original, ...variables };
  try {
    return await work();
  } finally {
    process.env = original;
  }
}

export function refusal(code: string, message: RegExp) {
  return { code, message: expect.stringMatching(message) };
}
