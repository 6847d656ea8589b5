import {
  abridge,
  buildChangedFile,
  exclude,
  exclusionByContent,
  exclusionByPath,
  exclusionOfBinary,
  EXCLUSIONS,
  exclusionWithoutHunks,
  isIgnored,
} from '@precedent/change';
import type { ChangedFile, Exclusion, FileEntry, Hunk, RepoConfig } from '@precedent/contracts';
import { log } from '@precedent/telemetry';
import pLimit from 'p-limit';
import type { Attributes } from '../git/attributes.js';
import { blameLines, type LineRange } from '../git/blame.js';
import { diffTexts, type TextPair } from '../git/hunks.js';
import type { ObjectStore } from '../git/object-store.js';
import { readablePath } from '../git/raw-path.js';
import type { TreeChange } from '../git/tree-diff.js';
import { kindOf, type TreeEntry } from '../git/tree.js';
import { exclusionByAttributes, unlessOverruled } from './attribute-exclusions.js';
import { Contents, MISSING, UNSCANNED, type Content } from './contents.js';
import { needsStreaming, streamSecrets } from './large-file-secrets.js';
import { redactBlame } from './messages.js';

/** A changed path, with what the base commit says about it. */
export interface PinnedFile extends TreeChange {
  readonly attributes: Attributes;
  /** Set when the file changed, but its new text never became an object. */
  readonly uncopied?: Exclusion;
  /** Why no model may read it, though the base commit does not ignore its path. */
  readonly withheld?: Exclusion;
}

export interface BatchOptions {
  readonly config: RepoConfig;
  /** The commit at which to blame removed lines, where blame is wanted. */
  readonly blameAt: string | undefined;
  /** Lines from this commit or before it are not blamed. */
  readonly blameSince?: string;
  /** Whether a file that is not read as text must still be scanned for secrets, as in a change under review. */
  readonly scansUnread?: boolean;
}

/** Bounds the memory and the time of one request. */
const BATCH_BYTES = 4 * 1024 * 1024;

const BECAME_BINARY: Exclusion = { status: 'failed', reason: 'was text, and now holds binary data' };

/** Reads files from the first, until the batch is full. */
export async function readChangedFiles(
  store: ObjectStore,
  wanted: readonly PinnedFile[],
  options: BatchOptions,
): Promise<ChangedFile[]> {
  const contents = await Contents.measure(store.git, wanted.flatMap(versionsToRead));
  let bytes = 0;
  const batch = wanted.filter((file) => {
    const fits = bytes < BATCH_BYTES;
    for (const version of versionsToRead(file)) bytes += contents.costOf(version);
    return fits;
  });

  const contentOf = await contents.read(batch.flatMap(versionsToRead));
  const texts = batch.map((file) => ({ file, read: textsOf(file, contentOf) }));
  const pairs = texts.flatMap(({ read }) => ('reason' in read ? [] : [read]));
  const hunks = new Map((await diffTexts(store, pairs)).map((each, index) => [pairs[index], each]));

  // One at a time, since each holds a window of its own in memory.
  const inTurn = pLimit(1);
  return Promise.all(
    texts.map(async ({ file, read }) => {
      if ('reason' in read) {
        const unread = exclude(file.entry, declaredExclusion(file, options.config) ?? read);
        return options.scansUnread ? inTurn(() => withSecrets(store, file, contentOf, unread)) : unread;
      }
      const built = await buildFile(file, read, hunks.get(read) ?? [], options.config);
      // git counts the lines of UTF-16 differently, so its blame would be for other lines.
      const blamed = read.before?.transcoded === undefined ? file.before : undefined;
      return blamed ? withBlame(store, options, blamed, built) : built;
    }),
  );
}

function versionsToRead({ before, after }: PinnedFile): (TreeEntry | undefined)[] {
  return before?.id === after?.id && before?.mode === after?.mode ? [] : [before, after];
}

/** The texts to compare, or why there are none. */
function textsOf(file: PinnedFile, contentOf: (entry: TreeEntry) => Content): TextPair | Exclusion {
  if (file.uncopied) return file.uncopied;
  if (versionsToRead(file).length === 0) return exclusionWithoutHunks(file.entry);
  const [before, after] = [file.before && contentOf(file.before), file.after && contentOf(file.after)];
  if (after?.problem === EXCLUSIONS.binary && before?.text?.lines.length) return BECAME_BINARY;
  const problem = (after ?? before)?.problem;
  if (problem) return problem === EXCLUSIONS.binary ? exclusionOfBinary(file.entry) : problem;
  // Text that takes the place of a link or of binary data is all new, and is reviewed as such.
  return before?.problem?.status === 'failed' ? before.problem : { before: before?.text, after: after?.text };
}

/** Even a file that needs no review fails when it cannot be scanned. */
async function withSecrets(
  store: ObjectStore,
  file: PinnedFile,
  contentOf: (entry: TreeEntry) => Content,
  unread: ChangedFile,
): Promise<ChangedFile> {
  if (file.uncopied?.reason === UNSCANNED.reason) return exclude(unread, UNSCANNED);
  const [before, after] = versionsToRead(file);
  if (!after || kindOf(after) !== 'file') return unread;
  const { problem } = contentOf(after);
  const earlier = before && contentOf(before);
  if (problem === EXCLUSIONS.binary && !needsStreaming(after, problem) && !earlier?.text) return unread;
  if (problem === MISSING || earlier?.problem === MISSING) return exclude(unread, MISSING);
  const secrets = await streamSecrets(store, before, after);
  return secrets ? { ...unread, secrets } : exclude(unread, UNSCANNED);
}

/** What the path or the base commit says, whatever the file holds. */
function declaredExclusion({ entry, attributes }: PinnedFile, config: RepoConfig): Exclusion | undefined {
  return (
    unlessOverruled(exclusionByPath(entry.path, config), attributes) ?? exclusionByAttributes(attributes)
  );
}

/** A file that is skipped is still built first, so that a secret added to it is reported. */
async function buildFile(
  file: PinnedFile,
  texts: TextPair,
  hunks: Hunk[],
  config: RepoConfig,
): Promise<ChangedFile> {
  const entry = counted(file.entry, hunks);
  const versions = { entry, hunks, oldLines: texts.before?.lines, newLines: texts.after?.lines };
  const exclusion =
    declaredExclusion(file, config) ??
    (hunks.length === 0
      ? withoutHunks(file)
      : unlessOverruled(exclusionByContent(versions), file.attributes));
  const built = await buildChangedFile(versions);
  if (exclusion) return exclude(built, exclusion);
  const withheld = isIgnored(entry.oldPath, config) ? EXCLUSIONS.fromIgnored : file.withheld;
  return withheld ? exclude(built, withheld) : abridge(built, versions);
}

function withoutHunks({ entry, before, after }: PinnedFile): Exclusion {
  const reencoded = before && before.mode === after?.mode && before.id !== after.id;
  return reencoded
    ? { status: 'skipped', reason: 'only its encoding changed' }
    : exclusionWithoutHunks(entry);
}

/** git's own counts are zero for UTF-16, which it takes for binary. */
function counted(entry: FileEntry, hunks: readonly Hunk[]): FileEntry {
  const kinds = Object.groupBy(
    hunks.flatMap((hunk) => hunk.lines),
    (line) => line.kind,
  );
  return { ...entry, additions: kinds.added?.length ?? 0, deletions: kinds.removed?.length ?? 0 };
}

/** Blame is context. Where history is missing or too slow to walk, the file is reviewed without it. */
async function withBlame(
  store: ObjectStore,
  { blameAt: base, blameSince }: BatchOptions,
  before: TreeEntry,
  file: ChangedFile,
): Promise<ChangedFile> {
  if (base === undefined) return file;
  const path = readablePath(before.rawPath);
  const blame = await blameLines(store, base, path, removedRanges(file.hunks), blameSince).catch(() => {
    log.debug({ base }, 'A changed file could not be blamed');
    return [];
  });
  return { ...file, blame: await redactBlame(blame) };
}

function removedRanges(hunks: readonly Hunk[]): LineRange[] {
  const ranges: { startLine: number; endLine: number }[] = [];
  for (const line of hunks.flatMap((hunk) => hunk.lines)) {
    if (line.kind !== 'removed') continue;
    const last = ranges.at(-1);
    if (last?.endLine === line.oldLine - 1) last.endLine = line.oldLine;
    else ranges.push({ startLine: line.oldLine, endLine: line.oldLine });
  }
  return ranges;
}
