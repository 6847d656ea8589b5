import { abridgeLines, EXCLUSIONS, isIgnored, isNewlyIgnored } from '@precedent/change';
import {
  PrecedentError,
  type Blame,
  type BlameWanted,
  type ChangedFile,
  type ChangeOutline,
  type Exclusion,
  type FileEntry,
  type RepoConfig,
  type TreeFile,
} from '@precedent/contracts';
import { numberLines } from '@precedent/diff';
import { redactTogether } from '@precedent/redaction';
import { notInChange, type BlobText, type ChangeReader, type Past } from '../change/change-reader.js';
import { searchFiles, type RedactedFile, type SearchQuery, type SearchResult } from '../change/search.js';
import { blameLines, startOfRecent, type LineRange } from '../git/blame.js';
import type { TextVersion } from '../git/hunks.js';
import type { ObjectStore } from '../git/object-store.js';
import { readablePath } from '../git/raw-path.js';
import type { Git } from '../git/run-git.js';
import { listTree, pathsHolding, type TreeEntry } from '../git/tree.js';
import { GitPast } from './past.js';
import { readChangedFiles, type PinnedFile } from './changed-files.js';
import { readCommits, scanCommits } from './commits.js';
import { committedMemoryAt } from './committed-memory.js';
import { editsConfig, ignoreListAt, termsOf } from './config.js';
import { readContents } from './contents.js';
import { copiesOfIgnored } from './ignored-copies.js';
import { listChange, type Pin } from './listing.js';
import { messagesOf, redactBlame, redactorOf } from './messages.js';
import { blobTexts, changedEntries, treeFiles } from './tree-files.js';
import { unsearched } from './unsearched.js';

const BATCH_FILES = 250;
const SEARCH_BATCH_FILES = 32;

/** A file at head, and its earlier version if the change touches it. Neither is redacted yet. */
interface HeadText {
  readonly text: TextVersion;
  readonly earlier: TextVersion | undefined;
}

/**
 * A change between two commits, read from git objects alone. It knows of no ref, index or working tree.
 * The text of an ignored file is scanned for secrets here, and no answer holds any of it.
 */
export class PinnedChange implements ChangeReader {
  private readonly listing = once(() => listChange(this.store, this.pin));
  private readonly terms = once(async () => termsOf(this.store.git, this.pin, await this.entries()));
  private readonly headTree = once(() => listTree(this.store.git, this.pin.head));
  private readonly commits = once(
    async () => readCommits(this.store, this.pin, await this.changes()),
    ({ lacksObjects }) => !lacksObjects,
  );
  private readonly messages = once(async () =>
    messagesOf(this.store.git, (await this.commits()).ids, this.pin.head),
  );
  private readonly commitScan = once(
    async () => scanCommits(this.store, this.pin, await this.commits()),
    ({ unscanned }) => !unscanned?.length,
  );
  private readonly headFiles = once(() => this.tree('head', false));
  private readonly ignoredCopies = once(() => this.findIgnoredCopies());
  private readonly newlyIgnored = once(() => this.findNewlyIgnored());

  constructor(
    private readonly store: ObjectStore,
    protected readonly pin: Pin,
  ) {}

  async describe(): Promise<ChangeOutline> {
    const [files, { config, notices }, messages, scan, committedMemory] = await Promise.all([
      this.entries(),
      this.terms(),
      this.messages(),
      this.commitScan(),
      committedMemoryAt(this.store.git, this.pin.base),
    ]);
    // Copied, since the terms are kept and a caller may add to the notices.
    return { ...messages, ...scan, config, files, notices: [...notices], committedMemory };
  }

  async config(): Promise<RepoConfig> {
    return (await this.terms()).config;
  }

  get git(): Git {
    return this.store.git;
  }

  async tree(at: 'base' | 'head', changedOnly: boolean): Promise<TreeFile[]> {
    const whole = (): Promise<Map<string, TreeEntry>> => (at === 'head' ? this.headTree() : this.baseTree());
    const entries = changedOnly ? changedEntries(await this.changes(), at) : await whole();
    return treeFiles(this.store.git, entries, await this.whyWithheld());
  }

  async blobs(ids: readonly string[]): Promise<BlobText[]> {
    const [tree, changes, whyWithheld] = await Promise.all([
      this.headTree(),
      this.changes(),
      this.whyWithheld(),
    ]);
    // The base's files are those at head, and those that the change replaces.
    const wanted = new Set(ids);
    const paths = [...tree, ...changedEntries(changes, 'base')].flatMap(([path, { id }]) =>
      wanted.has(id) && !whyWithheld(path) ? [[id, path] as const] : [],
    );
    return blobTexts(this.store.git, ids, new Map(paths), changes);
  }

  past(): Past | undefined {
    const { base } = this.pin;
    return base === undefined ? undefined : new GitPast(this.store, base, () => this.config());
  }

  async changedFiles(paths: readonly string[], blame: BlameWanted): Promise<ChangedFile[]> {
    const [listing, { config }, whyWithheld] = await Promise.all([
      this.listing(),
      this.terms(),
      this.whyWithheld(),
    ]);
    const files = paths.slice(0, BATCH_FILES).map((path) => {
      const file = listing.get(path);
      if (!file) throw notInChange(path);
      const version = file.after ?? file.before;
      return { ...file, withheld: version && whyWithheld(readablePath(version.rawPath)) };
    });
    const { base } = this.pin;
    const blameSince = base && blame === 'recent' ? await startOfRecent(this.store.git, base) : undefined;
    return readChangedFiles(this.store, files, {
      config,
      blameAt: blame ? base : undefined,
      blameSince,
      scansUnread: true,
    });
  }

  async file(path: string): Promise<string[]> {
    return redactedLines(path, await this.textAtHead(path));
  }

  async blame(path: string, { startLine, endLine }: LineRange): Promise<Blame[]> {
    const { lines, transcoded } = (await this.textAtHead(path)).text;
    const named = JSON.stringify(path);
    if (transcoded !== undefined)
      throw new PrecedentError('invalid-input', `${named} is UTF-16, which git cannot blame.`);
    if (startLine > Math.min(endLine, lines.length)) {
      throw new PrecedentError(
        'invalid-input',
        `${named} has no lines ${startLine} to ${endLine}: it ends at line ${lines.length}.`,
      );
    }
    const range = { startLine, endLine: Math.min(endLine, lines.length) };
    return redactBlame(await blameLines(this.store, this.pin.head, path, [range]));
  }

  async search(query: SearchQuery): Promise<SearchResult> {
    // git only narrows down the files. What matches is decided after redaction.
    const candidates = await pathsHolding(this.store.git, this.pin.head, query.text);
    const { matches, truncated } = await searchFiles(
      this.redactedFiles(candidates.filter(query.covers)),
      query,
    );
    const redacted = await redactorOf(matches.map(({ path }) => path));
    return {
      matches: matches.map((match) => ({ ...match, path: redacted(match.path) })),
      truncated,
      unseen: unsearched(
        (await this.headFiles()).filter(({ path }) => query.covers(path)),
        this.store.emptyBlob,
      ),
    };
  }

  protected async changes(): Promise<PinnedFile[]> {
    return [...(await this.listing()).values()];
  }

  private async entries(): Promise<FileEntry[]> {
    return (await this.changes()).map(({ entry }) => entry);
  }

  private async baseTree(): Promise<Map<string, TreeEntry>> {
    return this.pin.base === undefined ? new Map() : listTree(this.store.git, this.pin.base);
  }

  private async findIgnoredCopies(): Promise<Set<string>> {
    const [{ config }, changes, { replaced }] = await Promise.all([
      this.terms(),
      this.changes(),
      this.commits(),
    ]);
    if (config.ignore.length === 0 || changes.length === 0) return new Set();
    // One commit may add an ignored file, and the next move it.
    const kept = new Set(changes.map(({ after }) => after?.rawPath));
    const gone = replaced.flatMap(({ file }) =>
      !kept.has(file.rawPath) && isIgnored(readablePath(file.rawPath), config) ? file : [],
    );
    return copiesOfIgnored(this.store, config, changes, [...(await this.baseTree()).values(), ...gone]);
  }

  /** The changed files that the change itself lists under `ignore`. It can hide no other file from its review. */
  private async findNewlyIgnored(): Promise<Set<string>> {
    if (!editsConfig(await this.entries())) return new Set();
    const ignore = await ignoreListAt(this.store.git, this.pin.head);
    const covered = (await this.changes()).filter(({ entry }) => isNewlyIgnored(entry, ignore));
    return new Set(
      covered.flatMap(({ before, after }) =>
        [before, after].flatMap((file) => (file ? readablePath(file.rawPath) : [])),
      ),
    );
  }

  /** Why the text at a path may not be given out, if it may not. */
  private async whyWithheld(): Promise<(path: string) => Exclusion | undefined> {
    const [{ config }, copies, newlyIgnored] = await Promise.all([
      this.terms(),
      this.ignoredCopies(),
      this.newlyIgnored(),
    ]);
    return (path) => {
      if (isIgnored(path, config)) return EXCLUSIONS.ignored;
      if (copies.has(path)) return EXCLUSIONS.fromIgnored;
      return newlyIgnored.has(path) ? EXCLUSIONS.newlyIgnored : undefined;
    };
  }

  private async *redactedFiles(paths: readonly string[]): AsyncGenerator<RedactedFile> {
    for (let at = 0; at < paths.length; at += SEARCH_BATCH_FILES) {
      for (const [path, read] of await this.readAtHead(paths.slice(at, at + SEARCH_BATCH_FILES))) {
        if ('text' in read) yield { path, lines: numberLines(await redactedLines(path, read)) };
      }
    }
  }

  private async textAtHead(path: string): Promise<HeadText> {
    const read = (await this.listing()).get(path)?.uncopied ?? (await this.readAtHead([path])).get(path);
    const named = JSON.stringify(path);
    if (!read) throw new PrecedentError('not-found', `There is no file ${named} at head.`);
    if ('text' in read) return read;
    const code = read.reason === EXCLUSIONS.tooLarge.reason ? 'too-large' : 'invalid-input';
    throw new PrecedentError(code, `${named} was not read (${read.reason}).`);
  }

  /** Leaves out the paths at which head has no file. */
  private async readAtHead(paths: readonly string[]): Promise<Map<string, HeadText | Exclusion>> {
    const [tree, listing, whyWithheld] = await Promise.all([
      this.headTree(),
      this.listing(),
      this.whyWithheld(),
    ]);
    const files = paths.flatMap((path) => {
      const entry = tree.get(path);
      return entry ? [{ path, entry, before: listing.get(path)?.before }] : [];
    });
    const contentOf = await readContents(
      this.store.git,
      files.flatMap(({ entry, before }) => [entry, before]),
    );
    return new Map(
      files.map(({ path, entry, before }) => {
        const { text, problem } = contentOf(entry);
        return [path, whyWithheld(path) ?? problem ?? { text, earlier: before && contentOf(before).text }];
      }),
    );
  }
}

/** Scans both versions, as the diff does: a value may be known for a secret only by a line that was removed. */
async function redactedLines(path: string, { text, earlier }: HeadText): Promise<string[]> {
  const [redacted] = await redactTogether([text.lines.join('\n'), earlier?.lines.join('\n') ?? ''], { path });
  return redacted && text.lines.length > 0 ? abridgeLines(path, redacted.text.split('\n')) : [];
}

/** Keeps a whole result, but not a failure or a part: what a clone lacks may yet be fetched. */
function once<T>(load: () => Promise<T>, isWhole: (result: T) => boolean = () => true): () => Promise<T> {
  let kept: Promise<T> | undefined;
  return async () => {
    try {
      const result = await (kept ??= load());
      if (!isWhole(result)) kept = undefined;
      return result;
    } catch (error) {
      kept = undefined;
      throw error;
    }
  };
}
