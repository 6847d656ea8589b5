import { ChangedFile, formatBytes, type DiffFile, type Overlay } from '@precedent/contracts';
import { z } from 'zod';

const KEPT_BYTES = 4 * 1024 * 1024;

export const KeptFile = ChangedFile.omit({ blame: true }).extend({
  /** Whether there was no room for its hunks. */
  isCut: z.boolean().optional(),
});
export type KeptFile = z.infer<typeof KeptFile>;

const bytesOf = (value: unknown): number => Buffer.byteLength(JSON.stringify(value));

/**
 * Fits a change's text into `room`, the earlier files first. Every hunk comes before any whole file, and whole
 * files are kept only where no repository could supply them again.
 */
export function keptFiles(files: readonly ChangedFile[], withLines: boolean, room = KEPT_BYTES): KeptFile[] {
  let left = room;
  const fits = (value: unknown): boolean => {
    const bytes = bytesOf(value);
    if (bytes > left) return false;
    left -= bytes;
    return true;
  };
  return files
    .map(({ blame, ...file }): KeptFile =>
      file.hunks.length === 0 || fits(file.hunks) ? file : { ...file, hunks: [], isCut: true },
    )
    .map(({ lines, ...file }) =>
      withLines && lines && !file.isCut && fits(lines) ? { ...file, lines } : file,
    );
}

/** It names no author, since erasure does not reach here. With none kept, a second review sees only the change. */
export function keptOverlay(overlay: Overlay): Overlay | undefined {
  const origins = overlay.origins.map((origin) => ({
    ...origin,
    blame: origin.blame.map((each) => ({ ...each, author: '' })),
  }));
  return bytesOf(overlay) > KEPT_BYTES ? undefined : { ...overlay, origins };
}

export function diffFileOf({ lines, secrets, excluded, isCut, ...file }: KeptFile): DiffFile {
  const cut = `Not kept: a review keeps ${formatBytes(KEPT_BYTES)} of its diff.`;
  return { ...file, omitted: isCut ? cut : excluded?.reason };
}
