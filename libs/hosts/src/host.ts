import type { Account, HostName, ListedPull, PullRef, RepositoryRef, Side } from '@precedent/contracts';

/** Its `id` identifies it for good. Its `login` is what people call it, and on some hosts anybody may choose any. */
export type { Account };

export interface RepositoryFacts {
  /** `unknown` for one that is neither, such as an internal repository. */
  readonly visibility: 'public' | 'private' | 'unknown';
}

/** Times, here and in comments, are ISO 8601 in UTC. */
export type PullSummary = ListedPull;

export interface TitledPull extends PullSummary {
  readonly title: string;
  readonly isDraft: boolean;
}

export interface Pull extends TitledPull, RepositoryFacts {
  readonly description: string;
  /** A commit's id, which some hosts abbreviate. */
  readonly head: string;
  /** Where git finds the head, for a fork too. Absent when the fork is gone. */
  readonly source: { readonly repository: RepositoryRef; readonly ref: string } | undefined;
  /** The branch that it would be merged into, and the commit that the host compares it with. */
  readonly target: { readonly branch: string; readonly commit: string };
}

export interface Page<T> {
  readonly items: T[];
  /** Opaque, and still good in another process. Absent on the last page. */
  readonly next?: string;
}

export interface Comment {
  /** Unique within the pull request. */
  readonly id: string;
  readonly author: Account;
  readonly body: string;
  readonly createdAt: string;
  readonly url: string;
  /** False when the host says that it has no reactions, which saves asking. */
  readonly mayHaveVotes: boolean;
}

export interface Anchor {
  readonly path: string;
  readonly side: Side;
  /** The last line that it covers. Absent when the host no longer knows. */
  readonly line: number | undefined;
  /** The diff up to that line, with no `@@` header, where the host gives it. */
  readonly hunk?: string;
  /** The commit that its first comment was made on, and its line there, where the host says. */
  readonly commit?: string;
  readonly originalLine?: number;
}

/** A discussion on some lines; or, with no anchor, one comment on the whole pull request with any replies. */
export interface Thread {
  readonly anchor: Anchor | undefined;
  readonly isResolved: boolean;
  /** Oldest first. Drafts and deleted comments are left out. */
  readonly comments: readonly [Comment, ...Comment[]];
}

export interface Vote {
  readonly by: Account;
  readonly isUp: boolean;
}

/** Its lines lie within one hunk of the pull request's diff. */
export interface InlineComment {
  readonly path: string;
  readonly side: Side;
  readonly startLine: number;
  readonly line: number;
  readonly body: string;
}

/** What a host's comments can hold. */
export interface Traits {
  /** Whether a `suggestion` block replaces the commented lines with one click. */
  readonly suggestions: boolean;
  /** Whether it draws a `mermaid` code block. */
  readonly mermaid: boolean;
  readonly maxCharacters: number;
}

/** Where git fetches a repository. The header is short-lived, and is never to be written anywhere. */
export interface GitRemote {
  readonly url: string;
  readonly authorization: string;
}

/**
 * A code host, as far as a reviewer who only advises may use it. Text arrives as the host gave it, not yet
 * redacted. A call fails with `not-found`, with `invalid-input` for credentials that are wrong or too weak,
 * with `Throttled`, or with `unavailable`. A write is never repeated after an unknown outcome: the caller reads
 * the threads again, and decides.
 */
export interface Host {
  readonly name: HostName;
  readonly webUrl: string;
  readonly traits: Traits;
  /** Set where it is unsafe to post beside earlier comments while `self` is unknown. It says why, and what to do. */
  readonly unknownSelfError?: string;

  /** Whose comments are the bot's. Undefined where the host will not tell a token who it is. */
  self(repository: RepositoryRef): Promise<Account | undefined>;
  repository(repository: RepositoryRef): Promise<RepositoryFacts>;
  remote(repository: RepositoryRef): Promise<GitRemote>;
  /** Undefined where the bot may not ask. */
  canWrite(repository: RepositoryRef, account: Account): Promise<boolean | undefined>;

  pull(pull: PullRef): Promise<Pull>;
  /** In every state, the latest first. */
  pulls(repository: RepositoryRef, order: 'created' | 'updated', cursor?: string): Promise<Page<PullSummary>>;
  /** The first page of those that are open, the latest updated first. */
  openPulls(repository: RepositoryRef): Promise<Page<TitledPull>>;
  /** All of them, by their first comment's age. A review's own text, if it has any, is a thread too. */
  threads(pull: PullRef): Promise<Thread[]>;
  /** Thumbs up and down on an inline comment. */
  votes(pull: PullRef, comment: Comment): Promise<Vote[]>;

  /**
   * Posts these on commit `head`, as one review where the host has them, which `cover` then introduces if it
   * must have a text. Answers with those whose anchor the host refused, having posted the others. Fails with
   * `conflict` when a push has left the host unable to take comments on `head`.
   */
  postInline(
    pull: PullRef,
    head: string,
    comments: readonly InlineComment[],
    cover: string,
  ): Promise<InlineComment[]>;
  /** Starts a thread with no anchor. */
  post(pull: PullRef, body: string): Promise<Comment>;
  /** In the thread where the host can, and otherwise as a new comment. */
  reply(pull: PullRef, thread: Thread, body: string): Promise<void>;
  /** Rewrites one of the bot's own comments in this thread. */
  edit(pull: PullRef, thread: Thread, comment: Comment, body: string): Promise<void>;
}
