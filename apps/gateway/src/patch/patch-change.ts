import { exclude, exclusionByPath } from '@precedent/change';
import {
  FileEntry,
  PrecedentError,
  type Blame,
  type ChangedFile,
  type ChangeOutline,
  type PreparedPatch,
  type RepoConfig,
} from '@precedent/contracts';
import { linesOn } from '@precedent/diff';
import { notInChange, type ChangeReader } from '../change/change-reader.js';
import { clip, DESCRIPTION_LENGTH, LINE_LENGTH } from '../change/clip.js';
import { searchFiles, type SearchQuery, type SearchResult } from '../change/search.js';
import { CONFIG_EDITED, editsConfig } from '../pinned/config.js';

const LIMITED_CONTEXT =
  'Context was limited to the patch: the rest of each file and of the repository was not read.';
const NO_REPOSITORY =
  'The changed files were sent whole, but not the rest of the repository, so there is no impact and no history.';

/** A patch, which its entry point has already redacted. There is no repository behind it. */
export class PatchChange implements ChangeReader {
  private readonly files: ReadonlyMap<string, ChangedFile>;
  private readonly config: RepoConfig;

  constructor(
    private readonly patch: PreparedPatch,
    config: RepoConfig,
  ) {
    this.config = patch.checkout?.config ?? config;
    this.files = new Map(
      patch.files.map((file) => {
        const exclusion = exclusionByPath(file.path, this.config);
        return [file.path, exclusion ? exclude(file, exclusion) : file];
      }),
    );
  }

  describe(): ChangeOutline {
    const { title, description, author, messageSecrets, checkout } = this.patch;
    const files = [...this.files.values()].map((file) => FileEntry.parse(file));
    const ofPatch = editsConfig(files) ? [LIMITED_CONTEXT, CONFIG_EDITED] : [LIMITED_CONTEXT];
    // A plain patch that is run again brings its config too.
    const edited = this.patch.files.filter(({ change, hunks }) => change === 'modified' && hunks.length > 0);
    const hasOnlyHunks = edited.length > 0 && edited.every(({ lines }) => !lines);
    return {
      title: clip(title, LINE_LENGTH),
      description: clip(description, DESCRIPTION_LENGTH),
      author: author && clip(author, LINE_LENGTH),
      config: this.config,
      files,
      messageSecrets,
      notices: [...(checkout && !hasOnlyHunks ? [NO_REPOSITORY] : ofPatch), ...(checkout?.notices ?? [])],
    };
  }

  changedFiles(paths: readonly string[]): ChangedFile[] {
    return paths.map((path) => {
      const file = this.files.get(path);
      if (!file) throw notInChange(path);
      return file;
    });
  }

  file(path: string): string[] {
    const lines = this.files.get(path)?.lines;
    if (lines) return lines;
    const message = `The patch does not supply all of ${JSON.stringify(path)}, and there is no repository to read it from.`;
    throw new PrecedentError('not-found', message);
  }

  blame(): Blame[] {
    throw new PrecedentError('not-found', 'A patch has no history: there is no repository to blame.');
  }

  search(query: SearchQuery): Promise<SearchResult> {
    const supplied = this.files
      .values()
      .filter(({ path }) => query.covers(path))
      .map(({ path, hunks, lines }) => ({
        path,
        lines:
          lines?.map((text, at) => ({ line: at + 1, text })) ?? hunks.flatMap((hunk) => linesOn(hunk, 'new')),
      }));
    return searchFiles(supplied, query);
  }
}
