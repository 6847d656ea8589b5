import type { z } from 'zod';

/** From the widest part to the narrowest, such as `[scope, id]`. A part is any text. */
export type Key = readonly string[];

export interface RecordKind<T> {
  /** Lower-case letters and hyphens. Only one service writes each kind. */
  readonly name: string;
  readonly schema: z.ZodType<T>;
  /** `migrations[0]` takes a value from format 1 to format 2, and so on. The last one gives today's. */
  readonly migrations?: readonly ((older: unknown) => unknown)[];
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
