import type { Git } from './run-git.js';

/** Writes a throwaway tree of these blobs under the names 0, 1, 2..., so that no path or mode can confuse a diff. */
export async function numberedTree(git: Git, blobs: readonly (string | undefined)[]): Promise<string> {
  const input = blobs.map((id, index) => (id === undefined ? '' : `100644 blob ${id}\t${index}\n`)).join('');
  return (await git(['mktree'], { input })).toString().trim();
}
