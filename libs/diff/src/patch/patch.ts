import type { FileEntry, Hunk } from '@precedent/contracts';

export interface PatchFile {
  /** After the change; for a deleted file, where it was. */
  path: string;
  /** Where a renamed or copied file came from. */
  oldPath?: string;
  change: FileEntry['change'];
  binary: boolean;
  /** In octal, as git writes it, where the patch states it. */
  oldMode?: string;
  newMode?: string;
  hunks: Hunk[];
}

/** One commit of a series. */
export interface PatchCommit {
  /** Absent where the patch does not give it. */
  id?: string;
  files: PatchFile[];
}

export interface Patch {
  /** Each path once, however many commits touch it. */
  files: PatchFile[];
  /** The subject of the cover letter or of the first commit. Empty for a bare diff. */
  title: string;
  /** The rest of the commit messages, or the text around a bare diff. */
  description: string;
  author?: string;
  /** Oldest first. Set when a file comes up more than once, since `files` then leaves out what was undone. */
  commits?: PatchCommit[];
}

/** One file's part of one commit. */
export interface Section extends PatchFile {
  /** Where it starts in the patch. */
  line: number;
  /** Abbreviated ids of the contents before and after, from git's `index` line. */
  oldBlob?: string;
  newBlob?: string;
}
