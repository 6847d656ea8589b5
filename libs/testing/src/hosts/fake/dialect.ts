import type { IncomingHttpHeaders } from 'node:http';
import type { Person } from '../host-world.js';
import type { FakePull } from './fake-pull.js';
import type { FakeRepository } from './fake-repository.js';
import type { Quota } from './quota.js';

export type Author = Person | 'bot';

export interface Place {
  readonly path: string;
  readonly side: 'new' | 'old';
  readonly line: number;
  readonly startLine?: number;
}

export interface StoredComment {
  readonly id: number;
  readonly by: Author;
  body: string;
  readonly createdAt: string;
  /** A reply has its thread's. */
  readonly place?: Place;
  /** The head that it was written on. */
  readonly commit: string;
  readonly parent?: StoredComment;
  readonly reviewId?: number;
  isResolved: boolean;
  readonly votes: Map<Person, boolean>;
}

export interface StoredReview {
  readonly id: number;
  readonly by: Author;
  body: string;
  readonly createdAt: string;
}

export type Happening = { readonly pull: FakePull; readonly by: Author } & (
  | { readonly kind: 'opened' | 'merged' }
  | { readonly kind: 'pushed'; readonly before: string }
  | { readonly kind: 'commented' | 'edited' | 'resolved'; readonly comment: StoredComment }
);

export interface Webhook {
  readonly headers: Record<string, string>;
  readonly body: string;
}

export interface ApiCall {
  readonly method: string;
  /** Below the API's root. */
  readonly path: string;
  readonly url: URL;
  readonly headers: IncomingHttpHeaders;
  readonly body: unknown;
}

export interface ApiAnswer {
  readonly status: number;
  readonly body?: unknown;
  readonly headers?: Record<string, string>;
}

/** What the core offers to a dialect and to its repositories. */
export interface Site {
  readonly url: string;
  readonly gitRoot: string;
  readonly quota: Quota;
  readonly repositories: readonly FakeRepository[];
  /** Each is later than the last. */
  now(): string;
  nextId(): number;
  /** Notes something that no well-behaved client does, for `close` to fail on. */
  fault(what: string): void;
  /** Resolves once the webhook, if there is one, has been answered. */
  announce(happening: Happening): Promise<void>;
}

/** All that differs between the fake hosts. */
export interface Dialect {
  readonly name: 'github' | 'bitbucket';
  readonly apiRoot: string;
  readonly env: Record<string, string>;
  /** What precedes a pull request's number in its page's address. */
  readonly pullsSegment: string;
  readonly hasPullRefs: boolean;
  readonly hasVotes: boolean;
  /** Whether a comment on the whole pull request can have replies. */
  readonly hasGeneralThreads: boolean;
  commentId(comment: StoredComment): string;
  mayFetch(user: string, password: string): boolean;
  answer(call: ApiCall): Promise<ApiAnswer> | ApiAnswer;
  webhook(happening: Happening): Webhook;
}
