import type { Git } from '../git/run-git.js';

/** Where a pull request left its target. Undefined when the two share no history. */
export async function mergeBase(
  git: Git,
  target: string,
  head: string,
  isMerged: boolean,
): Promise<string | undefined> {
  const ask = async (...args: string[]): Promise<string[]> =>
    (await git(args, { accept: [1] })).toString().split('\n').filter(Boolean);

  const [base] = await ask('merge-base', target, head);
  if (base !== head || !isMerged) return base;
  // The target already holds the head, so look at the target as it was just before the merge.
  const holdingHead = new Set(await ask('rev-list', '--ancestry-path', `${head}..${target}`));
  const mainline = await ask('rev-list', '--first-parent', `${head}..${target}`);
  const merge = mainline.findLast((commit) => holdingHead.has(commit));
  return merge === undefined ? base : (await ask('merge-base', `${merge}^`, head))[0];
}
