type Awaitable<T> = T | Promise<T>;

/** Keeps text, and knows nothing of schemas. It may throw, but must do so within a second or two. */
export interface Store {
  get(key: string): Awaitable<string | undefined>;
  set(key: string, text: string, ttlMs: number): Awaitable<void>;
  delete(key: string): Awaitable<void>;
  close(): Awaitable<void>;
}
