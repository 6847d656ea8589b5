import type { z } from 'zod';

export interface SpaceDefinition<T> {
  readonly name: string;
  /** Raise it when the meaning of a value changes. What other versions wrote is then never seen. */
  readonly version: number;
  /** Values travel as JSON, and one that does not fit is a miss. */
  readonly schema: z.ZodType<T>;
}

/** None of these rejects or hangs: when the store fails, `get` misses and a write is lost. */
export interface CacheSpace<T> {
  get(key: readonly string[]): Promise<T | undefined>;
  set(key: readonly string[], value: T, ttlMs: number): Promise<void>;
  delete(key: readonly string[]): Promise<void>;
  /** One round trip. Undefined, and not a list of misses, when the store fails. */
  getMany(keys: readonly (readonly string[])[]): Promise<(T | undefined)[] | undefined>;
  setMany(entries: readonly (readonly [key: readonly string[], value: T])[], ttlMs: number): Promise<void>;
  /** Deletes every value of this name, of any version. False when the store fails. */
  clear(): Promise<boolean>;
}

/** Values that save work and may be lost at any time. Whatever must be true belongs in Records. */
export abstract class Cache {
  abstract space<T>(definition: SpaceDefinition<T>): CacheSpace<T>;
  abstract close(): Promise<void>;
}
