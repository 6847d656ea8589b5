import type { Person } from '../host-world.js';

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
