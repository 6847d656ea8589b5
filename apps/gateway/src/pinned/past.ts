import type {
  ChangedFile,
  FindCommit,
  InputOf,
  ListCommits,
  OutputOf,
  PastCommit,
  ReadCommits,
  RepoConfig,
} from '@precedent/contracts';
import type { Past } from '../change/change-reader.js';
import { clip } from '../change/clip.js';
import { blameLines, type LineRange } from '../git/blame.js';
import { shallowCommits } from '../git/history.js';
import type { ObjectStore } from '../git/object-store.js';
import { onRefusal } from '../git/run-git.js';
import { readChangedFiles } from './changed-files.js';
import { MISSING } from './contents.js';
import { redactBlame, redactorOf } from './messages.js';
import { changesOf, entriesSaying, logEntries } from './log.js';

const MAX_FILES = 100;
const MESSAGE_LENGTH = 2000;

export class GitPast implements Past {
  constructor(
    private readonly store: ObjectStore,
    private readonly base: string,
    private readonly config: () => Promise<RepoConfig>,
  ) {}

  async list(limit: number): Promise<OutputOf<typeof ListCommits>> {
    const [output, cut] = await Promise.all([
      this.store.git(['rev-list', '--topo-order', '--no-merges', `--max-count=${limit}`, this.base]),
      shallowCommits(this.store),
    ]);
    const ids = output.toString().split('\n').filter(Boolean);
    // Where the history is cut, a commit seems to add every file.
    return { commits: ids.filter((id) => !cut.has(id)), shallow: cut.size > 0 };
  }

  async describe(ids: readonly string[]): Promise<PastCommit[]> {
    const entries = await logEntries(this.store.git, ids);
    const changes = await changesOf(this.store.git, entries);
    const commits = entries.map((commit) => ({
      ...commit,
      files: changes
        ?.get(commit.id)
        ?.slice(0, MAX_FILES)
        .map(({ entry }) => entry),
    }));
    const redacted = await redactorOf(
      commits.flatMap(({ message, files = [] }) => [
        message,
        ...files.flatMap(({ path, oldPath }) => [path, oldPath ?? path]),
      ]),
    );
    return commits.map(({ id, parents, date, message, files }) => ({
      id,
      isMerge: parents.length > 1,
      date,
      message: clip(redacted(message), MESSAGE_LENGTH),
      files: files?.map(({ path, oldPath, change }) => ({
        path: redacted(path),
        oldPath: oldPath && redacted(oldPath),
        change,
      })),
    }));
  }

  async read({ commits, blame }: InputOf<typeof ReadCommits>): Promise<OutputOf<typeof ReadCommits>> {
    const entries = await logEntries(
      this.store.git,
      commits.map(({ id }) => id),
    );
    const [changes, config] = await Promise.all([changesOf(this.store.git, entries), this.config()]);
    const wanted = commits.flatMap(({ id, paths }) =>
      (changes?.get(id) ?? [])
        .filter(({ entry }) => paths.includes(entry.path))
        .map((change) => ({ ...change, attributes: {}, commit: id })),
    );
    const files: ChangedFile[] = [];
    while (files.length < wanted.length) {
      const rest = wanted.slice(files.length);
      files.push(...(await readChangedFiles(this.store, rest, { config, blameAt: undefined })));
    }
    const read = commits.map(async ({ id }) => {
      const own = files.filter((_, at) => wanted[at]?.commit === id);
      return {
        id,
        files: blame ? await Promise.all(own.map((file) => this.blamed(id, file))) : own,
        incomplete: !changes?.has(id) || own.some(({ excluded }) => excluded?.reason === MISSING.reason),
      };
    });
    return { commits: await Promise.all(read) };
  }

  async find({ before, ids, pr, subject }: InputOf<typeof FindCommit>): Promise<string | undefined> {
    const { git } = this.store;
    for (const id of ids) {
      const [named] = await logEntries(git, [id]);
      if (named && named.id !== before && (await this.descends(before, named.id))) return named.id;
    }
    const marks = pr === undefined ? [] : [`(#${pr})`, `Merge pull request #${pr} `, `(pull request #${pr})`];
    const texts = [...(subject ? [subject] : []), ...marks];
    const entries = texts.length > 0 ? await entriesSaying(git, before, texts) : [];
    return entries.find(({ message }) => {
      const [line = ''] = message.split('\n', 1);
      const isNamesake = subject !== undefined && [line, line.replace(/ \(#\d+\)$/, '')].includes(subject);
      return isNamesake || marks.some((mark) => line.endsWith(mark) || line.startsWith(mark));
    })?.id;
  }

  async ancestors(ids: readonly string[]): Promise<string[]> {
    const answers = await Promise.all(ids.map((id) => this.descends(this.base, id)));
    return ids.filter((_, at) => answers[at]);
  }

  private descends(commit: string, ancestor: string): Promise<boolean> {
    return this.store
      .git(['merge-base', '--is-ancestor', ancestor, commit])
      .then(() => true, onRefusal(false));
  }

  /** A fix is remembered without its cause where history is missing, or too slow to walk. */
  private async blamed(commit: string, file: ChangedFile): Promise<ChangedFile> {
    const path = file.oldPath ?? file.path;
    const blame = await blameLines(this.store, `${commit}^`, path, suspectLines(file)).catch(() => []);
    return { ...file, blame: await redactBlame(blame) };
  }
}

/** The lines that a commit replaced or, where it only added, the line that follows each addition. */
function suspectLines({ hunks }: ChangedFile): LineRange[] {
  const lines = hunks.flatMap((hunk) => hunk.lines);
  const removed = lines.filter((line) => line.kind === 'removed');
  const following = lines.flatMap((line, at) =>
    line.kind === 'context' && lines[at - 1]?.kind === 'added' ? line : [],
  );
  return (removed.length > 0 ? removed : following).map(({ oldLine }) => ({
    startLine: oldLine,
    endLine: oldLine,
  }));
}
