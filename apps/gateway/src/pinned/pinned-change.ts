import { EXCLUSIONS } from '@precedent/change';
import {
  PrecedentError,
  type Blame,
  type BlameWanted,
  type ChangedFile,
  type ChangeOutline,
  type Exclusion,
  type FileEntry,
  type ImportRow,
  type TreeFile,
} from '@precedent/contracts';
import { redactTogether } from '@precedent/redaction';
import { notInChange, type ChangeReader } from '../change/change-reader.js';
import {
  numberLines,
  searchFiles,
  type RedactedFile,
  type SearchQuery,
  type SearchResult,
} from '../change/search.js';
import { blameLines, startOfRecent, type LineRange } from '../git/blame.js';
import type { TextVersion } from '../git/hunks.js';
import type { ObjectStore } from '../git/object-store.js';
import { listTree, pathsHolding } from '../git/tree.js';
import { Past } from '../history/past.js';
import { readChangedFiles } from './changed-files.js';
import { committedMemoryAt, readCommittedMemory } from './committed-memory.js';
import { termsOf } from './config.js';
import { readContents } from './contents.js';
import { listChange, type Pin } from './listing.js';
import { messagesOf, redactBlame, redactorOf } from './messages.js';
import { blobTexts, changedEntries, treeFiles, type BlobText } from './tree-files.js';

const BATCH_FILES = 250;
const SEARCH_BATCH_FILES = 32;

/** A file at head, and its earlier version if the change touches it. Neither is redacted yet. */
interface HeadText {
  readonly text: TextVersion;
  readonly earlier: TextVersion | undefined;
}

/** A change between two commits, read from git objects alone. It knows of no ref, index or working tree. */
export class PinnedChange implements ChangeReader {
  private readonly listing = once(() => listChange(this.store, this.pin));
  private readonly terms = once(async () => termsOf(this.store.git, this.pin, await this.entries()));
  private readonly headTree = once(() => listTree(this.store.git, this.pin.head));

  constructor(
    private readonly store: ObjectStore,
    protected readonly pin: Pin,
  ) {}

  async describe(): Promise<ChangeOutline> {
    const { base, head } = this.pin;
    const [files, terms, messages, committedMemory] = await Promise.all([
      this.entries(),
      this.terms(),
      messagesOf(this.store.git, base, head),
      committedMemoryAt(this.store.git, base),
    ]);
    // Copied, since the terms are kept and a caller may add to the notices.
    return { ...messages, config: terms.config, files, notices: [...terms.notices], committedMemory };
  }

  committedMemory(): Promise<ImportRow[]> {
    return readCommittedMemory(this.store.git, this.pin.base);
  }

  async tree(at: 'base' | 'head', changedOnly: boolean): Promise<TreeFile[]> {
    const { git } = this.store;
    if (changedOnly) return treeFiles(git, changedEntries((await this.listing()).values(), at));
    if (at === 'head') return treeFiles(git, await this.headTree());
    return this.pin.base ? treeFiles(git, await listTree(git, this.pin.base)) : [];
  }

  async blobs(ids: readonly string[]): Promise<BlobText[]> {
    return blobTexts(this.store.git, ids, (await this.listing()).values());
  }

  past(): Past | undefined {
    const { base } = this.pin;
    return base === undefined
      ? undefined
      : new Past(this.store, base, async () => (await this.terms()).config);
  }

  async changedFiles(paths: readonly string[], blame: BlameWanted): Promise<ChangedFile[]> {
    const [listing, { config }] = await Promise.all([this.listing(), this.terms()]);
    const files = paths.slice(0, BATCH_FILES).map((path) => {
      const file = listing.get(path);
      if (!file) throw notInChange(path);
      return file;
    });
    const { base } = this.pin;
    const blameSince = base && blame === 'recent' ? await startOfRecent(this.store.git, base) : undefined;
    return readChangedFiles(this.store, files, { config, blameAt: blame ? base : undefined, blameSince });
  }

  async file(path: string): Promise<string[]> {
    return redactedLines(await this.textAtHead(path));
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
    return { matches: matches.map((match) => ({ ...match, path: redacted(match.path) })), truncated };
  }

  private async entries(): Promise<FileEntry[]> {
    return [...(await this.listing()).values()].map(({ entry }) => entry);
  }

  private async *redactedFiles(paths: readonly string[]): AsyncGenerator<RedactedFile> {
    for (let at = 0; at < paths.length; at += SEARCH_BATCH_FILES) {
      for (const [path, read] of await this.readAtHead(paths.slice(at, at + SEARCH_BATCH_FILES))) {
        if ('text' in read) yield { path, lines: numberLines(await redactedLines(read)) };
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
    const [tree, listing] = await Promise.all([this.headTree(), this.listing()]);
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
        return [path, problem ?? { text, earlier: before && contentOf(before).text }];
      }),
    );
  }
}

/** Scans both versions, as the diff does: a value may be known for a secret only by a line that was removed. */
async function redactedLines({ text, earlier }: HeadText): Promise<string[]> {
  const [redacted] = await redactTogether([text.lines.join('\n'), earlier?.lines.join('\n') ?? '']);
  return redacted && text.lines.length > 0 ? redacted.text.split('\n') : [];
}

/** Keeps a result, but not a failure, which may pass. */
function once<T>(load: () => Promise<T>): () => Promise<T> {
  let kept: Promise<T> | undefined;
  return () =>
    (kept ??= load().catch((error: unknown) => {
      kept = undefined;
      throw error;
    }));
}
