import { pathMatcher } from '@precedent/config';
import type { Memory } from '@precedent/contracts';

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
