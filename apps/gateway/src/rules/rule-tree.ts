import { posix } from 'node:path';
import { EXCLUSIONS, isIgnored } from '@precedent/change';
import { REPO_CONFIG_PATH } from '@precedent/config';
import { ruleFileAt, type ChangedFile, type RepoConfig, type RuleFile } from '@precedent/contracts';
import { redact } from '@precedent/redaction';
import { readBlobs } from '../git/blobs.js';
import type { Git } from '../git/run-git.js';
import { kindOf, listTree, type TreeEntry } from '../git/tree.js';
import { readContents } from '../pinned/contents.js';
import { beforePatch, lostLines } from './before-patch.js';

const MAX_LINKS = 8;
/** Teams link these folders to one that all their tools share. */
const RULES_FOLDER = /(^|\/)\.(claude|cursor|github)(\/(rules|instructions)(\/[^.]+)?)?$/;

/** A file's redacted text, under the path that it really has, or why it was not read. */
export type Read =
  | { readonly path: string; readonly text: string; readonly problem?: never }
  | { readonly path: string; readonly text?: never; readonly problem: string };

export interface TreeTerms {
  /** The review's, which for a patch may ignore more than the commit's. */
  readonly config: Pick<RepoConfig, 'ignore'>;
  /** The files of a patch that the commit may hold already. */
  readonly patched?: readonly ChangedFile[];
}

/** The files of one commit, as rule files see them: links are followed, and nothing outside it can be reached. */
export class RuleTree {
  private constructor(
    private readonly git: Git,
    private readonly commit: string,
    private readonly entries: ReadonlyMap<string, TreeEntry>,
    private readonly terms: TreeTerms,
  ) {}

  static async open(git: Git, commit: string, terms: TreeTerms): Promise<RuleTree> {
    return new RuleTree(git, commit, await listTree(git, commit), terms);
  }

  has(path: string): boolean {
    return this.entries.has(path);
  }

  async ruleFiles(): Promise<(RuleFile & { path: string })[]> {
    const found: (RuleFile & { path: string })[] = [];
    const note = (name: string, path: string): void => {
      const file = ruleFileAt(name);
      if (file) found.push({ ...file, path });
    };
    for (const [path, entry] of this.entries) {
      if (kindOf(entry) === 'link' && RULES_FOLDER.test(path)) {
        const target = await this.follow(path);
        for (const inner of this.entries.keys())
          if (inner.startsWith(`${target}/`)) note(path + inner.slice(target.length), inner);
      } else if (kindOf(entry) !== 'submodule') note(path, path);
    }
    return found;
  }

  async read(paths: readonly string[]): Promise<Read[]> {
    const targets: string[] = [];
    for (const path of paths) targets.push(await this.follow(path));
    const contentOf = await readContents(
      this.git,
      targets.map((target) => this.entries.get(target)),
    );
    return Promise.all(
      paths.map(async (asked, at): Promise<Read> => {
        const path = targets[at] ?? asked;
        const entry = this.entries.get(path);
        if (!entry) return { path: asked, problem: 'a symbolic link to no file of this commit' };
        if ([asked, path].some((one) => this.isWithheld(one)))
          return { path: asked, problem: EXCLUSIONS.ignored.reason };
        if (this.isPlacedByPatch(asked, path))
          return { path: asked, problem: 'the patch itself puts it there' };
        const { text, problem } = contentOf(entry);
        if (problem) return { path, problem: problem.reason };
        if (text.garbledLine)
          return { path, problem: `line ${text.garbledLine} is not UTF-8; save it as UTF-8` };
        const redacted = (await redact(text.lines.join('\n'), { path })).text;
        const patched = this.terms.patched?.find((file) => file.path === path);
        const before = patched
          ? beforePatch(redacted, patched, await lostLines(this.git, this.commit, path))
          : redacted;
        return { path, text: before.replaceAll('\r', '\n') };
      }),
    );
  }

  /** A rename, a copy or a new link makes a rule file of other text, and has no hunk that could be undone. */
  private isPlacedByPatch(asked: string, target: string): boolean {
    const file = this.terms.patched?.find(({ path }) => path === asked);
    return file !== undefined && (asked !== target || file.change === 'renamed' || file.change === 'copied');
  }

  /** Precedent's own settings hold even where a pattern such as `*.yml` keeps them from being reviewed. */
  private isWithheld(path: string): boolean {
    return posix.basename(path) !== REPO_CONFIG_PATH && isIgnored(path, this.terms.config);
  }

  private async follow(path: string, links = 0): Promise<string> {
    const entry = this.entries.get(path);
    if (!entry || kindOf(entry) !== 'link' || links === MAX_LINKS) return path;
    const target = (await readBlobs(this.git, [entry.id])).get(entry.id)?.toString() ?? '/';
    if (posix.isAbsolute(target)) return target;
    return this.follow(posix.join(posix.dirname(path), target).replace(/\/$/, ''), links + 1);
  }
}
