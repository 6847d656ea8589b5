import type { Key } from './records.js';
import type { Stored } from './store.js';

/** A record as a store holds it, whatever its kind or format. */
export interface RawRecord extends Stored {
  readonly kind: string;
  readonly key: Key;
}

/** A store as a whole, for the commands that copy and tidy it. Services never see it. */
export interface WholeStore {
  /** Whether a restore began here and did not end. */
  isHalfRestored(): Promise<boolean>;
  kinds(): Promise<string[]>;
  keys(kind: string): Promise<Key[]>;
  /** All but the kinds in `except`. */
  dump(except: readonly string[]): AsyncIterable<RawRecord>;
  /** Leaves these records and no others, apart from the kinds in `keep`, whose values must be small. */
  replace(records: AsyncIterable<RawRecord>, keep: readonly string[]): Promise<void>;
  /** Removes what deletes from before this time left behind, and says how much that was. */
  compact(before: Date): Promise<number>;
  close(): Promise<void>;
}
