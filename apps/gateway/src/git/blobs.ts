import { GitFailure, onRefusal, type Git } from './run-git.js';

/** The input for a command that reads object ids. */
export const linesOf = (ids: readonly string[]): string => ids.map((id) => `${id}\n`).join('');

/** Sizes by object id. An object that is missing, as in a partial clone, has no entry. */
export async function blobSizes(git: Git, ids: readonly string[]): Promise<Map<string, number>> {
  if (ids.length === 0) return new Map();
  const output = await git(['cat-file', '--batch-check', '--buffer'], { input: linesOf(ids), lasting: true });
  const found = output.toString().matchAll(/^(\w+) blob (\d+)$/gm);
  return new Map(found.map(([, id = '', size]) => [id, Number(size)]));
}

/** Contents by object id, from one process. An object that is missing or damaged has no entry. */
export async function readBlobs(git: Git, ids: readonly string[]): Promise<Map<string, Buffer>> {
  if (ids.length === 0) return new Map();
  try {
    return parseBatch(
      await git(['cat-file', '--batch', '--buffer'], { input: linesOf([...new Set(ids)]), lasting: true }),
    );
  } catch (error) {
    if (!(error instanceof GitFailure)) throw error;
    if (ids.length === 1) return new Map();
    // One damaged object ends the whole batch, so halve it until that object is alone.
    const middle = ids.length >> 1;
    const halves = await Promise.all([
      readBlobs(git, ids.slice(0, middle)),
      readBlobs(git, ids.slice(middle)),
    ]);
    return new Map(halves.flatMap((half) => [...half]));
  }
}

/** The first bytes of an object that is too large to read whole. */
export function peekBlob(git: Git, id: string, bytes: number): Promise<Buffer | undefined> {
  return git(['cat-file', 'blob', id], { truncateAt: bytes }).catch(onRefusal(undefined));
}

function parseBatch(output: Buffer): Map<string, Buffer> {
  const blobs = new Map<string, Buffer>();
  for (let at = 0; at < output.length;) {
    const end = output.indexOf('\n', at);
    const [id = '', , size] = output.toString('latin1', at, end).split(' ');
    at = end + 1;
    if (size === undefined) continue;
    blobs.set(id, output.subarray(at, at + Number(size)));
    at += Number(size) + 1;
  }
  return blobs;
}
