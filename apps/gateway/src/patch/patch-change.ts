import { withoutIgnored } from '@precedent/change';
import {
  FileEntry,
  PrecedentError,
  type Blame,
  type ChangedFile,
  type ChangeOutline,
  type PreparedPatch,
  type RepoConfig,
} from '@precedent/contracts';
import { linesOn, numberLines } from '@precedent/diff';
import { notInChange, type ChangeReader } from '../change/change-reader.js';
import { clip, DESCRIPTION_LENGTH, LINE_LENGTH } from '../change/clip.js';
import { searchFiles, type SearchQuery, type SearchResult } from '../change/search.js';
import { CONFIG_EDITED, editsConfig } from '../pinned/config.js';

const LIMITED_CONTEXT =
  'Context was limited to the patch: the rest of each file and of the repository was not read.';
const NO_REPOSITORY =
  'The changed files were sent whole, but not the rest of the repository, so there is no impact and no history.';
const ONLY_THE_CHANGE =
  'Only the text that came with this change was searched. The rest of the repository cannot be seen.';

export type PatchTerms = Pick<ChangeOutline, 'config' | 'notices' | 'committedMemory'>;

/** A patch, which its entry point has already redacted. There is no repository behind it. */
export class PatchChange implements ChangeReader {
  readonly files: ReadonlyMap<string, ChangedFile>;

  constructor(
    private readonly patch: PreparedPatch,
    private readonly terms: PatchTerms,
  ) {
    this.files = new Map(withoutIgnored(patch.files, terms.config).map((file) => [file.path, file]));
  }

  /** `limits` are notices of what the review cannot see. */
  describe(limits = [this.limit()]): ChangeOutline {
    const { title, description, author, messageSecrets, commitSecrets, unscanned } = this.patch;
    const files = [...this.files.values()].map((file) => FileEntry.parse(file));
    const notices = [...limits, ...(editsConfig(files) ? [CONFIG_EDITED] : []), ...this.terms.notices];
    return {
      title: clip(title, LINE_LENGTH),
      description: clip(description, DESCRIPTION_LENGTH),
      author: author && clip(author, LINE_LENGTH),
      config: this.terms.config,
      committedMemory: this.terms.committedMemory,
      files,
      messageSecrets,
      commitSecrets,
      unscanned,
      // The machine that read the change may have said the same.
      notices: [...new Set(notices)],
    };
  }

  config(): RepoConfig {
    return this.terms.config;
  }

  changedFiles(paths: readonly string[]): ChangedFile[] {
    return paths.map((path) => {
      const file = this.files.get(path);
      if (!file) throw notInChange(path);
      return file;
    });
  }

  file(path: string): string[] {
    const file = this.files.get(path);
    if (file?.lines) return file.lines;
    const named = JSON.stringify(path);
    if (file?.excluded)
      throw new PrecedentError('invalid-input', `${named} was not read (${file.excluded.reason}).`);
    const message = `The patch does not supply all of ${named}, and there is no repository to read it from. It cannot be seen, though it may well exist.`;
    throw new PrecedentError('not-found', message);
  }

  blame(path: string): Blame[] {
    const message = `The history of ${JSON.stringify(path)} cannot be seen: there is no repository to blame.`;
    throw new PrecedentError('not-found', message);
  }

  async search(query: SearchQuery): Promise<SearchResult> {
    const supplied = this.files
      .values()
      .filter(({ path }) => query.covers(path))
      .map(({ path, hunks, lines }) => ({
        path,
        lines: lines ? numberLines(lines) : hunks.flatMap((hunk) => linesOn(hunk, 'new')),
      }));
    return { ...(await searchFiles(supplied, query)), unseen: [ONLY_THE_CHANGE] };
  }

  private limit(): string {
    const { files, checkout } = this.patch;
    // A plain patch has a config too, when it is sent from a repository or run again.
    const edited = files.filter(({ change, hunks }) => change === 'modified' && hunks.length > 0);
    const hasOnlyHunks = edited.length > 0 && edited.every(({ lines }) => !lines);
    const isPlain = !checkout || hasOnlyHunks || checkout.notices.includes(LIMITED_CONTEXT);
    return isPlain ? LIMITED_CONTEXT : NO_REPOSITORY;
  }
}
