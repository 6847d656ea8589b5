import { readFile } from 'node:fs/promises';
import { onMissing } from '../storage/on-missing.js';
import { linesOf } from './blobs.js';
import type { ObjectStore } from './object-store.js';
import type { Git } from './run-git.js';

export interface Commit {
  readonly id: string;
  readonly author: string;
  readonly message: string;
}

export async function mergeBase(git: Git, one: string, other: string): Promise<string | undefined> {
  return (await git(['merge-base', one, other], { accept: [1] })).toString().trim() || undefined;
}

/** Follows first parents, so that merging in another project's history does not change the answer. */
export async function rootCommit(git: Git, commit: string): Promise<string> {
  return (await git(['rev-list', '--first-parent', '--max-parents=0', commit])).toString().trim();
}

/** Every commit that `head` has and `base` lacks, oldest first. */
export async function commitsBetween(git: Git, base: string | undefined, head: string): Promise<string[]> {
  const output = await git([
    'rev-list',
    '--topo-order',
    '--reverse',
    base === undefined ? head : `${base}..${head}`,
  ]);
  return output.toString().split('\n').filter(Boolean);
}

export async function readMessages(git: Git, ids: readonly string[]): Promise<Commit[]> {
  const output = await git(['log', '-z', '--format=%H%n%an%n%B', '--no-walk=unsorted', '--stdin'], {
    input: linesOf(ids),
    lasting: true,
  });
  const records = output.toString().split('\0').slice(0, -1);
  return records.map((record) => {
    const [id = '', author = '', ...message] = record.split(/\r?\n/);
    return { id, author, message: message.join('\n').trim() };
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
