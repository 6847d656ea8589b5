import { pathMatcher } from '@precedent/config';
import type { Doubt, Memory } from '@precedent/contracts';

/** Leaves out the memories that quote an ignored file. They were imported, or learned before it was ignored. */
export async function withoutIgnoredText<T extends Pick<Memory, 'path' | 'code' | 'document'>>(
  memories: T[],
  ignored: () => Promise<readonly string[]>,
): Promise<T[]> {
  const quotedFile = ({ path, code, document }: T): string | undefined =>
    document ?? (code ? path : undefined);
  if (!memories.some(quotedFile)) return memories;
  const isIgnored = pathMatcher(await ignored());
  return memories.filter((memory) => {
    const file = quotedFile(memory);
    return file === undefined || !isIgnored(file);
  });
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
