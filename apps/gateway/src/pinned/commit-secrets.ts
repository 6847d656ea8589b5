import type { CommitSecret, SecretSighting } from '@precedent/contracts';
import { redact } from '@precedent/redaction';
import type { ObjectStore } from '../git/object-store.js';
import { readablePath } from '../git/raw-path.js';
import { findInTree, type TreeEntry } from '../git/tree.js';
import type { WrittenVersion } from '../git/written-versions.js';
import { Contents, MISSING, readContents, type Content } from './contents.js';
import { needsStreaming, streamSecrets } from './large-file-secrets.js';
import { redactedLine } from './messages.js';

const BATCH_BYTES = 4 * 1024 * 1024;

interface CommitScan {
  secrets: CommitSecret[];
  /** False when some version could not be read. */
  isWhole: boolean;
}

/** The secrets that these versions bring in: those that neither their parents nor the base had in that file. */
export async function scanVersions(
  store: ObjectStore,
  base: string | undefined,
  versions: readonly WrittenVersion[],
): Promise<CommitScan> {
  const scan: CommitScan = { secrets: [], isWhole: true };
  const contents = await Contents.measure(
    store.git,
    versions.map(({ file }) => file),
  );
  let bytes = 0;
  const batches = Map.groupBy(versions, ({ file }) =>
    Math.floor((bytes += contents.costOf(file)) / BATCH_BYTES),
  );
  for (const batch of batches.values()) {
    const contentOf = await contents.read(batch.map(({ file }) => file));
    for (const version of batch) {
      const { commit, file } = version;
      const added = await secretsAddedBy(store, base, version, contentOf(file));
      if (!added) scan.isWhole = false;
      for (const secret of added ?? []) {
        const path = await redactedLine(readablePath(file.rawPath));
        scan.secrets.push({ ...secret, commit: commit.slice(0, 7), path });
      }
    }
  }
  return scan;
}

/** Undefined when the version cannot be read. */
async function secretsAddedBy(
  store: ObjectStore,
  base: string | undefined,
  { file, earlier }: WrittenVersion,
  content: Content,
): Promise<SecretSighting[] | undefined> {
  if (content.problem === MISSING) return undefined;
  const held = await secretsOf(store, file, content, earlier[0]);
  if (!held?.length) return held;

  const inBase =
    base === undefined ? undefined : await findInTree(store.git, base, readablePath(file.rawPath));
  const others = inBase ? [...earlier, inBase] : earlier;
  const contentOf = await readContents(store.git, others);
  const known = new Set<string>();
  for (const other of others) {
    for (const { fingerprint } of (await secretsOf(store, other, contentOf(other))) ?? [])
      known.add(fingerprint);
  }
  return held.filter(({ fingerprint }) => !known.has(fingerprint));
}

/** Of a large file, only those on the lines that `since` lacks. */
async function secretsOf(
  store: ObjectStore,
  file: TreeEntry,
  { text, problem }: Content,
  since?: TreeEntry,
): Promise<SecretSighting[] | undefined> {
  if (text) return (await redact(text.lines.join('\n'), { path: readablePath(file.rawPath) })).secrets;
  return needsStreaming(file, problem) ? streamSecrets(store, since, file) : [];
}
