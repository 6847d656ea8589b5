import type { Key } from './records.js';

export interface Stored {
  readonly format: number;
  readonly json: string;
}

/** A key as it was read at one moment. */
export interface Slot {
  readonly stored: Stored | undefined;
  /** Writes, unless the key has changed since it was read; says whether it did. */
  replace(next: Stored): Promise<boolean>;
}

/** Keeps text under keys, and knows nothing of schemas or migrations. */
export interface Store {
  read(kind: string, key: Key): Promise<Slot>;
  delete(kind: string, key: Key): Promise<void>;
  scan(kind: string, prefix: Key): AsyncIterable<Stored & { key: Key }>;
  compact(): Promise<void>;
  close(): Promise<void>;
}
