import { DEFAULT_REPO_CONFIG, parseRepoConfig, REPO_CONFIG_PATH } from '@precedent/config';
import { hasCode, PrecedentError, type FileEntry, type RepoConfig } from '@precedent/contracts';
import { redact } from '@precedent/redaction';
import type { Git } from '../git/run-git.js';
import { findInTree } from '../git/tree.js';
import { readContents } from './contents.js';

export const CONFIG_EDITED = `This change edits ${REPO_CONFIG_PATH}. A change cannot set the terms of its own review, so the edit was not applied.`;

export function editsConfig(files: readonly FileEntry[]): boolean {
  return files.some(({ path, oldPath }) => path === REPO_CONFIG_PATH || oldPath === REPO_CONFIG_PATH);
}

/** The config that governs a review. A mistake names the commit, since the file on disk may differ. */
export async function baseConfig(git: Git, base: string | undefined): Promise<RepoConfig> {
  if (base === undefined) return DEFAULT_REPO_CONFIG;
  const config = await configAt(git, base);
  if (typeof config !== 'string') return config;
  throw new PrecedentError(
    'invalid-input',
    `${config} It is read from the base commit, ${base.slice(0, 7)}.`,
  );
}

/** Points out a mistake in the edited file now, before it stops every later review. */
export async function configNotices(git: Git, head: string, files: readonly FileEntry[]): Promise<string[]> {
  if (!editsConfig(files)) return [];
  const edited = await configAt(git, head);
  return typeof edited === 'string' ? [CONFIG_EDITED, `The edit has a mistake. ${edited}`] : [CONFIG_EDITED];
}

/** The config, or what is wrong with it. Both are redacted. */
async function configAt(git: Git, commit: string): Promise<RepoConfig | string> {
  const entry = await findInTree(git, commit, REPO_CONFIG_PATH);
  if (!entry) return DEFAULT_REPO_CONFIG;
  const { text, problem } = (await readContents(git, [entry]))(entry);
  if (problem) return `${REPO_CONFIG_PATH} cannot be read (${problem.reason}).`;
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
