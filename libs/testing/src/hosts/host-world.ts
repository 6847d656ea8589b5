import type { Files } from '../test-repo.js';

/** A `maintainer` can write to the repository, and an `outsider` can only read and comment. */
export type Person = 'maintainer' | 'outsider';

export interface SeenComment {
  readonly id: string;
  readonly by: Person | 'bot';
  readonly body: string;
  /** Absent on a comment about the whole pull request. */
  readonly path?: string;
  readonly line?: number;
  readonly side?: 'new' | 'old';
}

export interface PullOptions {
  readonly title?: string;
  /** The description, and the commit's message where it is not the title. The fake GitHub alone shows the first. */
  readonly body?: string;
  readonly message?: string;
  /** An outsider's comes from a fork. */
  readonly by?: Person;
  readonly draft?: boolean;
}

/** What people can do to a pull request, on a real host or a fake one. */
export interface TestPull {
  readonly number: number;
  readonly url: string;
  /** Each answers with the new head, once the host shows it. */
  push(files: Files): Promise<string>;
  /** Moves the commits onto the tip of `main`, keeping their author dates, and force-pushes. */
  rebase(): Promise<string>;
  /** On a line of the new file, or on the whole pull request. Answers with the comment's id. */
  comment(by: Person, body: string, at?: { path: string; line: number }): Promise<string>;
  reply(by: Person, commentId: string, body: string): Promise<string>;
  /** Absent where the host has no reactions. */
  vote?(by: Person, commentId: string, isUp: boolean): Promise<void>;
  resolve(commentId: string): Promise<void>;
  merge(): Promise<void>;
  /** Oldest first, with replies, without a review's own text. */
  comments(): Promise<SeenComment[]>;
}

export interface TestRepository {
  readonly ref: { host: 'github' | 'bitbucket' | 'gitea'; owner: string; name: string };
  readonly url: string;
  /** Commits to `main`. */
  commit(files: Files, message?: string): Promise<string>;
  open(files: Files, options?: PullOptions): Promise<TestPull>;
  /** Has the host deliver this repository's signed webhooks here from now on. */
  sendWebhooksTo(url: string): Promise<void>;
}

export interface HostWorld {
  /** The settings that point Precedent here, webhook secret included, as a bot with least privilege. */
  readonly env: Readonly<Record<string, string>>;
  /** A new private repository, with these files on `main`. */
  repository(files: Files): Promise<TestRepository>;
  close(): Promise<void>;
}
