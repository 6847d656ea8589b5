type Awaitable<T> = T | Promise<T>;

/** Keeps text, and knows nothing of schemas. It may throw, but must do so within a second or two. */
export interface Store {
  get(keys: readonly string[]): Awaitable<(string | undefined)[]>;
  set(entries: readonly (readonly [key: string, text: string])[], ttlMs: number): Awaitable<void>;
  /** Deletes every key that starts with the prefix. */
  clear(prefix: string): Awaitable<void>;
  delete(key: string): Awaitable<void>;
  close(): Awaitable<void>;
}
