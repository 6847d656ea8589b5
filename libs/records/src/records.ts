import type { z } from 'zod';

/** From the widest part to the narrowest, such as `[scope, id]`. A part is any text. */
export type Key = readonly string[];

/** The keys in a backup, or in the store that it is about to replace. */
export interface KeyLister {
  keys(kind: string): Promise<Key[]>;
}

/** A kind that sets `backup`, `renew` or `restoreWarnings` must be among its service's `recordKinds`. */
export interface RecordKind<T> {
  /** Lower-case letters and hyphens. Only one service writes each kind. */
  readonly name: string;
  readonly schema: z.ZodType<T>;
  /** `migrations[0]` takes a value from format 1 to format 2, and so on. The last one gives today's. */
  readonly migrations?: readonly ((older: unknown) => unknown)[];
  /**
   * Without it, the records are backed up and restored as they are.
   * - `transient`: left out, and erased by a restore. For work in progress and sign-ins, which would block or repeat
   *   work later, or undo a sign-out.
   * - `local`: left out, and kept by a restore. For what identifies one installation, so a copy must not share it.
   * - `bookkeeping`: copied, but a server writes it unasked, so a store with nothing else counts as empty.
   */
  readonly backup?: 'transient' | 'local' | 'bookkeeping';
  /** The records that a restore writes instead of those that the backup has under `keys`. */
  renew?(keys: readonly Key[]): { key: Key; value: T }[];
  /** Sentences about what a restore would undo. `backup` knows only the kinds that services list. */
  restoreWarnings?(backup: KeyLister, store: KeyLister): Promise<string[]>;
}

export interface Collection<T> {
  get(key: Key): Promise<T | undefined>;
  /** One answer for each key. However many there are, a trace shows one read. */
  getMany(keys: readonly Key[]): Promise<(T | undefined)[]>;
  put(key: Key, value: T): Promise<void>;
  /**
   * Compare-and-set: calls `change` again whenever another writer gets in between, so it must be pure.
   * Returning the value that it was given, or undefined, writes nothing.
   */
  update<R extends T | undefined>(key: Key, change: (current: T | undefined) => R): Promise<R>;
  /** Leaves no earlier version behind. */
  delete(key: Key): Promise<void>;
  /** Every record whose key starts with these parts, in no set order. */
  list(prefix?: Key): AsyncIterable<{ key: Key; value: T }>;
}

/** The only truth: indexes and caches can be rebuilt from it. */
export abstract class Records {
  abstract collection<T>(kind: RecordKind<T>): Collection<T>;
  /** Frees the bytes of all that was deleted or overwritten, where the store can be told to. It may be slow. */
  abstract compact(): Promise<void>;
  abstract close(): Promise<void>;
}
