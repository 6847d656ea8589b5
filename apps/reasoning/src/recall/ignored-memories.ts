import { pathMatcher, quotedFile, quotesIgnored, type Quoting } from '@precedent/config';
import type { Doubt } from '@precedent/contracts';

/** Leaves out the memories that quote an ignored file. They were imported, or learned before it was ignored. */
export async function withoutIgnoredText<T extends Quoting>(
  memories: T[],
  ignored: () => Promise<readonly string[]>,
): Promise<T[]> {
  if (!memories.some(quotedFile)) return memories;
  const isIgnored = pathMatcher(await ignored());
  return memories.filter((memory) => !quotesIgnored(memory, isIgnored));
}

/** A rejection still holds once its file is ignored, but the judge must do without its code. */
export async function withoutIgnoredCode(
  doubts: Doubt[],
  ignored: () => Promise<readonly string[]>,
): Promise<Doubt[]> {
  if (doubts.length === 0) return doubts;
  const isIgnored = pathMatcher(await ignored());
  return doubts.map((doubt) => {
    const { code, around, ...rejected } = doubt.rejected;
    return rejected.path !== undefined && isIgnored(rejected.path) ? { ...doubt, rejected } : doubt;
  });
}
