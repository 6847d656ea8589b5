import {
  COMMITTED_MEMORY_PATH as PATH,
  formatBytes,
  ImportRow,
  LIMITS,
  parseRows,
  PrecedentError,
  type CommittedMemory,
  type Row,
} from '@precedent/contracts';
import { decodeStrictly } from '@precedent/diff';
import { redactFields } from '@precedent/redaction';
import { blobSizes, readBlobs } from '../git/blobs.js';
import type { Git } from '../git/run-git.js';
import { findInTree, kindOf } from '../git/tree.js';

/** At the base commit, which a change cannot alter. */
export async function committedMemoryAt(
  git: Git,
  base: string | undefined,
): Promise<CommittedMemory | undefined> {
  if (base === undefined) return undefined;
  const [version, asOf] = await Promise.all([blobAt(git, base), committedAt(git, base)]);
  return { version, asOf };
}

/** In seconds since 1970. */
export async function committedAt(git: Git, commit: string): Promise<number> {
  return Number((await git(['log', '--max-count=1', '--format=%ct', commit], { lasting: true })).toString());
}

export async function readCommittedMemory(git: Git, base: string | undefined): Promise<Row<ImportRow>[]> {
  const id = base === undefined ? undefined : await blobAt(git, base);
  if (id === undefined) return [];
  if (((await blobSizes(git, [id])).get(id) ?? 0) > LIMITS.committedMemoryBytes) {
    throw new PrecedentError('too-large', `${PATH} is over ${formatBytes(LIMITS.committedMemoryBytes)}.`);
  }
  const bytes = (await readBlobs(git, [id])).get(id);
  const rows: Row<ImportRow>[] = [];
  for (const { place, value } of parseRows(PATH, bytes && decodeStrictly(PATH, bytes), ImportRow))
    rows.push({ place, value: await redactFields(ImportRow, value) });
  return rows;
}

async function blobAt(git: Git, commit: string): Promise<string | undefined> {
  const entry = await findInTree(git, commit, PATH);
  return entry && kindOf(entry) === 'file' ? entry.id : undefined;
}
