import { LIMITS, type Exclusion, type TreeFile } from '@precedent/contracts';
import { redactTogether } from '@precedent/redaction';
import type { BlobText } from '../change/change-reader.js';
import { blobSizes } from '../git/blobs.js';
import { readablePath } from '../git/raw-path.js';
import type { Git } from '../git/run-git.js';
import { kindOf, type TreeEntry } from '../git/tree.js';
import type { PinnedFile } from './changed-files.js';
import { Contents } from './contents.js';
import { redactorOf } from './messages.js';

/** JSON may spell one byte with six. */
const BATCH_BYTES = LIMITS.replyBytes / 8;

export async function treeFiles(
  git: Git,
  tree: ReadonlyMap<string, TreeEntry>,
  whyWithheld: (path: string) => Exclusion | undefined,
): Promise<TreeFile[]> {
  const files = [...tree].filter(([, entry]) => kindOf(entry) === 'file');
  const [redacted, sizes] = await Promise.all([
    redactorOf(files.map(([path]) => path)),
    blobSizes(git, [...new Set(files.map(([, { id }]) => id))]),
  ]);
  return files.map(([path, { id }]) => ({
    path: redacted(path),
    blob: id,
    size: sizes.get(id) ?? 0,
    ...(whyWithheld(path) && { ignored: true }),
  }));
}

export function changedEntries(changed: Iterable<PinnedFile>, at: 'base' | 'head'): Map<string, TreeEntry> {
  const entries = [...changed].flatMap(({ before, after }) => (at === 'base' ? before : after) ?? []);
  return new Map(entries.map((entry) => [readablePath(entry.rawPath), entry]));
}

/**
 * Only a blob that `paths` names gets its text. A changed file is scanned with its other version, as in the diff,
 * where either may give a secret away.
 */
export async function blobTexts(
  git: Git,
  blobs: readonly string[],
  paths: ReadonlyMap<string, string>,
  changed: Iterable<PinnedFile>,
): Promise<BlobText[]> {
  const otherVersions = new Map<string, TreeEntry>();
  for (const { before, after } of changed) {
    if (before && after) otherVersions.set(before.id, after).set(after.id, before);
  }
  const wanted = blobs.map((id) => ({
    entry: { id, mode: '100644', rawPath: '' },
    other: otherVersions.get(id),
  }));
  const entriesOf = (some: typeof wanted): (TreeEntry | undefined)[] =>
    some.flatMap(({ entry, other }) => [entry, other]);
  const contents = await Contents.measure(git, entriesOf(wanted));

  let bytes = 0;
  const batch = wanted.filter(({ entry }) => (bytes += contents.costOf(entry)) <= BATCH_BYTES);
  const contentOf = await contents.read(entriesOf(batch));
  const texts: BlobText[] = [];
  for (const { entry, other } of batch) {
    const versions = [entry, other].map((each) => each && contentOf(each).text?.lines.join('\n'));
    const path = paths.get(entry.id);
    const [redacted] =
      path === undefined || versions[0] === undefined
        ? []
        : await redactTogether(
            versions.map((v) => v ?? ''),
            { path },
          );
    texts.push({ blob: entry.id, text: redacted?.text });
  }
  return texts;
}
