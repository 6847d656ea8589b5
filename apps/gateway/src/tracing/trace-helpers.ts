import type { Fate } from '@precedent/contracts';
import { blobSizes, linesOf } from '../git/blobs.js';
import { onRefusal, type Git } from '../git/run-git.js';
import { kindOf, type TreeEntry } from '../git/tree.js';

/** A helper is gone if no file has its name, though an earlier commit did. */
export async function traceHelpers(
  git: Git,
  tip: string,
  tree: ReadonlyMap<string, TreeEntry>,
  helpers: readonly string[],
): Promise<Fate[]> {
  if (helpers.length === 0) return [];
  // A partial clone may lack the very file that defines it.
  const blobs = new Set(tree.values().flatMap((entry) => (kindOf(entry) === 'file' ? [entry.id] : [])));
  if ((await blobSizes(git, [...blobs])).size < blobs.size) return [];

  const present = await wordsAt(git, tip, helpers);
  const fates: Fate[] = present.map((name) => ({ name, fate: 'present' }));
  let absent = helpers.filter((name) => !present.includes(name));
  if (absent.length === 0) return fates;

  // Searching every commit would take minutes, so each look goes twice as far back, and the last is at the oldest.
  const commits = (await git(['rev-list', '--first-parent', tip])).toString().trim().split('\n');
  const samples = commits.filter((_, age) => Number.isInteger(Math.log2(age)) || age === commits.length - 1);
  for (const commit of samples) {
    const gone = await wordsAt(git, commit, absent).catch(onRefusal<string[]>([]));
    fates.push(...gone.map((name): Fate => ({ name, fate: 'gone' })));
    absent = absent.filter((name) => !gone.includes(name));
    if (absent.length === 0) break;
  }
  return fates;
}

async function wordsAt(git: Git, commit: string, words: readonly string[]): Promise<string[]> {
  const options = ['-h', '--only-matching', '--word-regexp', '--text', '--fixed-strings'];
  const output = await git(['grep', ...options, '-f', '-', commit], { input: linesOf(words), accept: [1] });
  const found = new Set(output.toString().split('\n'));
  return words.filter((word) => found.has(word));
}
