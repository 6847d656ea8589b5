import { EXCLUSIONS, sizeLimitOf } from '@precedent/change';
import type { Exclusion } from '@precedent/contracts';
import { decodeText, splitLines } from '@precedent/diff';
import { blobSizes, peekBlob, readBlobs } from '../git/blobs.js';
import type { TextVersion } from '../git/hunks.js';
import type { Git } from '../git/run-git.js';
import { kindOf, type TreeEntry } from '../git/tree.js';

/** One version of a file: its text, not yet redacted, or why it has none. */
export type Content = { text: TextVersion; problem?: never } | { text?: never; problem: Exclusion };

/** Enough of a file to tell text from binary data. */
export const SNIFF_BYTES = 8000;

const LINK: Exclusion = { status: 'skipped', reason: 'symbolic link, which is not followed' };
export const MISSING: Exclusion = {
  status: 'failed',
  reason: 'missing or damaged in this clone; in a partial clone, `git diff` of the change fetches it',
};
export const UNSCANNED: Exclusion = {
  status: 'failed',
  reason: `${EXCLUSIONS.tooLarge.reason}, and too large to scan for secrets; store it in Git LFS, or outside the repository`,
};

/** A large binary file needs no review. A large text file needed one. */
export function exclusionOfLarge(start: Uint8Array): Exclusion {
  return decodeText(start) ? EXCLUSIONS.tooLarge : EXCLUSIONS.binary;
}

/** The contents of some tree entries, from two git processes, and one more for each file that is too large. */
export class Contents {
  private constructor(
    private readonly git: Git,
    private readonly sizes: ReadonlyMap<string, number>,
  ) {}

  static async measure(git: Git, entries: readonly (TreeEntry | undefined)[]): Promise<Contents> {
    return new Contents(git, await blobSizes(git, fileIds(entries)));
  }

  /** How many bytes reading this entry would load. */
  costOf(entry: TreeEntry | undefined): number {
    if (!entry) return 0;
    return this.isLarge(entry) ? SNIFF_BYTES : (this.sizes.get(entry.id) ?? 0);
  }

  private isLarge({ id, rawPath }: TreeEntry): boolean {
    return (this.sizes.get(id) ?? 0) > sizeLimitOf(rawPath);
  }

  async read(entries: readonly (TreeEntry | undefined)[]): Promise<(entry: TreeEntry) => Content> {
    const present = entries.flatMap((entry) => (entry && this.sizes.has(entry.id) ? entry : []));
    const bySize = Object.groupBy(present, (entry) => (this.isLarge(entry) ? 'large' : 'small'));
    const [whole, starts] = await Promise.all([
      readBlobs(this.git, fileIds(bySize.small ?? [])),
      Promise.all(
        fileIds(bySize.large ?? []).map(
          async (id) => [id, await peekBlob(this.git, id, SNIFF_BYTES)] as const,
        ),
      ),
    ]);
    const large = new Map(starts);
    return (entry) => {
      if (kindOf(entry) !== 'file')
        return { problem: kindOf(entry) === 'link' ? LINK : EXCLUSIONS.submodule };
      const [bytes, start] = [whole.get(entry.id), large.get(entry.id)];
      return bytes ? decode(entry.id, bytes) : { problem: start ? exclusionOfLarge(start) : MISSING };
    };
  }
}

export async function readContents(
  git: Git,
  entries: readonly (TreeEntry | undefined)[],
): Promise<(entry: TreeEntry) => Content> {
  return (await Contents.measure(git, entries)).read(entries);
}

function fileIds(entries: readonly (TreeEntry | undefined)[]): string[] {
  return [...new Set(entries.flatMap((entry) => (entry && kindOf(entry) === 'file' ? [entry.id] : [])))];
}

function decode(id: string, bytes: Uint8Array): Content {
  const decoded = decodeText(bytes);
  if (!decoded) return { problem: EXCLUSIONS.binary };
  const { text, encoding, garbledLine } = decoded;
  return {
    text: {
      id,
      lines: splitLines(text),
      transcoded: encoding.startsWith('utf-16') ? text : undefined,
      garbledLine,
    },
  };
}
