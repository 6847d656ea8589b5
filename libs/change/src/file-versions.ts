import type { FileEntry, Hunk } from '@precedent/contracts';

/** What is known of a changed file, before it is redacted. A patch has hunks, but seldom whole files. */
export interface FileVersions {
  entry: FileEntry;
  hunks: readonly Hunk[];
  /** The whole file before the change. */
  oldLines?: readonly string[];
  /** The whole file after the change. */
  newLines?: readonly string[];
}
