import { readFile } from 'node:fs/promises';
import { onMissing } from '../storage/on-missing.js';
import type { ObjectStore } from './object-store.js';
import type { Git } from './run-git.js';

export interface Commit {
  readonly author: string;
  readonly message: string;
}

const MAX_LOG_BYTES = 256 * 1024;

export async function mergeBase(git: Git, one: string, other: string): Promise<string | undefined> {
  return (await git(['merge-base', one, other], { accept: [1] })).toString().trim() || undefined;
}

/** Follows first parents, so that merging in another project's history does not change the answer. */
export async function rootCommit(git: Git, commit: string): Promise<string> {
  return (await git(['rev-list', '--first-parent', '--max-parents=0', commit])).toString().trim();
}

/** The newest commits that `head` has and `base` lacks, newest first. A huge log is cut short. */
export async function commitsBetween(
  git: Git,
  base: string | undefined,
  head: string,
  limit: number,
): Promise<Commit[]> {
  const range = base === undefined ? head : `${base}..${head}`;
  const output = await git(['log', '-z', '--topo-order', `--max-count=${limit}`, '--format=%an%n%B', range], {
    truncateAt: MAX_LOG_BYTES,
  });
  // A cut can leave half a secret, which no scanner would know, so the line that it fell in is dropped.
  const text = output.toString();
  const whole = text.endsWith('\0') ? text.slice(0, -1) : text.slice(0, text.lastIndexOf('\n') + 1);
  return (whole ? whole.split('\0') : []).map((record) => {
    const [author = '', ...message] = record.split(/\r?\n/);
    return { author, message: message.join('\n').trim() };
  });
}

/** The commits whose parents a shallow clone lacks. Empty for a full clone. */
export async function shallowCommits({ location }: ObjectStore): Promise<Set<string>> {
  const text = await readFile(location.shallowFile, 'utf8').catch(onMissing(''));
  return new Set(text.split('\n').filter(Boolean));
}

/** When the newest commit that touched this path was written. */
export async function lastChanged(git: Git, commit: string, path: string): Promise<string> {
  const seconds = await git(['log', '--max-count=1', '--format=%at', commit, '--', path]);
  return new Date(Number(seconds.toString()) * 1000).toISOString();
}
