import { DEFAULT_REPO_CONFIG, parseRepoConfig, readableIgnores, REPO_CONFIG_PATH } from '@precedent/config';
import {
  hasCode,
  PrecedentError,
  type ChangeOutline,
  type Exclusion,
  type FileEntry,
  type RepoConfig,
} from '@precedent/contracts';
import { redact } from '@precedent/redaction';
import type { Git } from '../git/run-git.js';
import { findInTree } from '../git/tree.js';
import { MISSING, readContents } from './contents.js';
import type { Pin } from './listing.js';

export const CONFIG_EDITED = `This change edits ${REPO_CONFIG_PATH}. A change cannot set the terms of its own review, so the edit was not applied.`;

export function editsConfig(files: readonly FileEntry[]): boolean {
  return files.some(({ path, oldPath }) => path === REPO_CONFIG_PATH || oldPath === REPO_CONFIG_PATH);
}

/** The config at a commit. A mistake names the commit, since the file on disk may differ. */
export async function baseConfig(git: Git, base: string | undefined): Promise<RepoConfig> {
  if (base === undefined) return DEFAULT_REPO_CONFIG;
  const config = await configAt(git, base);
  if (typeof config === 'string') throw mistakeIn(base, config);
  return config;
}

/** The terms of a review: the base's config, or the defaults for the change that repairs or deletes a broken one. */
export async function termsOf(
  git: Git,
  { base, head, uncopied = [] }: Pin,
  files: readonly FileEntry[],
): Promise<Pick<ChangeOutline, 'config' | 'notices'>> {
  if (!editsConfig(files)) return { config: await baseConfig(git, base), notices: [] };

  // A file that could not be copied is absent from head, yet was not deleted.
  const unread = uncopied.find(({ rawPath }) => rawPath === REPO_CONFIG_PATH);
  const edited = unread ? unreadable(unread.exclusion) : await configAt(git, head);
  // Pointed out now, before it stops every later review.
  const mistakes = typeof edited === 'string' ? [`The edit has a mistake. ${edited}`] : [];

  const config = base === undefined ? DEFAULT_REPO_CONFIG : await configAt(git, base);
  if (typeof config !== 'string') return { config, notices: [CONFIG_EDITED, ...mistakes] };
  if (base !== undefined && mistakes.length > 0) throw mistakeIn(base, config, ...mistakes);
  const repaired = `The base commit's ${REPO_CONFIG_PATH} is broken, so this review used the defaults. ${config}`;
  const ignore = await ignoreListAt(git, base);
  return { config: { ...DEFAULT_REPO_CONFIG, ignore }, notices: [CONFIG_EDITED, repaired] };
}

/** Works on a broken config too, since a mistake elsewhere in the file must not show the model what it ignores. */
export async function ignoreListAt(git: Git, commit: string | undefined): Promise<string[]> {
  if (commit === undefined) return [];
  const entry = await findInTree(git, commit, REPO_CONFIG_PATH);
  const lines = entry && (await readContents(git, [entry]))(entry).text?.lines;
  return readableIgnores(lines?.join('\n') ?? '');
}

function mistakeIn(base: string, mistake: string, ...more: string[]): PrecedentError {
  const source = `It is read from the base commit, ${base.slice(0, 7)}.`;
  return new PrecedentError('invalid-input', [mistake, source, ...more].join(' '));
}

function unreadable({ reason }: Exclusion): string {
  return `${REPO_CONFIG_PATH} cannot be read (${reason}).`;
}

/** The config, or what is wrong with it. Both are redacted. */
async function configAt(git: Git, commit: string): Promise<RepoConfig | string> {
  const entry = await findInTree(git, commit, REPO_CONFIG_PATH);
  if (!entry) return DEFAULT_REPO_CONFIG;
  const { text, problem } = (await readContents(git, [entry]))(entry);
  if (problem === MISSING) {
    const fetch = `In a partial clone, run \`git show ${commit.slice(0, 12)}:${REPO_CONFIG_PATH}\` to fetch it.`;
    throw new PrecedentError(
      'invalid-input',
      `${REPO_CONFIG_PATH} is missing or damaged in this clone. ${fetch}`,
    );
  }
  if (problem) return unreadable(problem);
  try {
    const config = parseRepoConfig(text.lines.join('\n'));
    const instructions = config.instructions.map(async (each) => ({
      ...each,
      text: (await redact(each.text)).text,
    }));
    return { ...config, instructions: await Promise.all(instructions) };
  } catch (error) {
    if (hasCode(error, 'invalid-input', 'too-large')) return (await redact(error.message)).text;
    throw error;
  }
}
