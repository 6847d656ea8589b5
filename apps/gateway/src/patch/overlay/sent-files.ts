import { abridgeLines, EXCLUSIONS, isNamedLikeText } from '@precedent/change';
import { formatBytes, LIMITS, type Exclusion, type SentFile, type TreeFile } from '@precedent/contracts';
import type { PinnedChange } from '../../pinned/pinned-change.js';

/** Leaves the change itself most of what a request may hold. */
const ROOM_BYTES = LIMITS.patchBytes / 2;

const NO_ROOM: Exclusion = { status: 'failed', reason: `past the ${formatBytes(ROOM_BYTES)} that are sent` };

/** Reads the smallest files first, as far as there is room. An ignored file's text is never read. */
export async function readForSending(
  reader: Pick<PinnedChange, 'blobs'>,
  files: readonly TreeFile[],
  isIgnored: (path: string) => boolean,
): Promise<Map<TreeFile, SentFile>> {
  const sent = new Map<TreeFile, SentFile>();
  const wanted: TreeFile[] = [];
  let bytes = 0;
  for (const file of files.toSorted((a, b) => a.size - b.size)) {
    const { path, size } = file;
    if (isIgnored(path)) sent.set(file, { path, unread: EXCLUSIONS.ignored });
    else if (file.ignored) sent.set(file, { path, unread: EXCLUSIONS.fromIgnored });
    else if (size > LIMITS.fileBytes)
      sent.set(file, { path, unread: isNamedLikeText(path) ? EXCLUSIONS.tooLarge : EXCLUSIONS.binary });
    else if ((bytes += size) > ROOM_BYTES) sent.set(file, { path, unread: NO_ROOM });
    else wanted.push(file);
  }
  while (wanted.length > 0) {
    const texts = await reader.blobs(wanted.map(({ blob }) => blob));
    for (const [at, file] of wanted.splice(0, texts.length).entries())
      sent.set(file, sentAs(file, texts[at]?.text));
  }
  return sent;
}

function sentAs({ path, size }: TreeFile, text: string | undefined): SentFile {
  if (text !== undefined) return { path, lines: text === '' ? [] : abridgeLines(path, text.split('\n')) };
  // A blob that a partial clone lacks has no size.
  return {
    path,
    unread: size === 0 ? { status: 'failed', reason: 'missing in the clone' } : EXCLUSIONS.binary,
  };
}
