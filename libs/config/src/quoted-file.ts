import { posix } from 'node:path';
import type { Memory } from '@precedent/contracts';

export type Quoting = Pick<Memory, 'kind' | 'path' | 'code' | 'document'>;

/** The file whose text a memory holds. A thread's comments may suggest code, even where it has no hunk. */
export function quotedFile({ kind, path, code, document }: Quoting): string | undefined {
  return document ?? (code || kind === 'thread' ? path : undefined);
}

export function quotesIgnored(memory: Quoting, isIgnored: (path: string) => boolean): boolean {
  const file = quotedFile(memory);
  // An imported row's path may start with `./`, or be the folder that its code came from.
  return file !== undefined && [file, `${file}/_`].some((path) => isIgnored(posix.normalize(path)));
}
