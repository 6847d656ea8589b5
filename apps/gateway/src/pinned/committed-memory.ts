import { formatBytes, ImportRow, LIMITS, parseRows, PrecedentError } from '@precedent/contracts';
import { decodeText } from '@precedent/diff';
import { redactFields } from '@precedent/redaction';
import { blobSizes, readBlobs } from '../git/blobs.js';
import type { Git } from '../git/run-git.js';
import { findInTree, kindOf } from '../git/tree.js';

const PATH = '.precedent/memory.jsonl';

/** The id of the file at the base commit, which a change cannot alter. */
export async function committedMemoryAt(git: Git, base: string | undefined): Promise<string | undefined> {
  const entry = base === undefined ? undefined : await findInTree(git, base, PATH);
  return entry && kindOf(entry) === 'file' ? entry.id : undefined;
}

export async function readCommittedMemory(git: Git, base: string | undefined): Promise<ImportRow[]> {
  const id = await committedMemoryAt(git, base);
  if (id === undefined) return [];
  if (((await blobSizes(git, [id])).get(id) ?? 0) > LIMITS.committedMemoryBytes) {
    throw new PrecedentError('too-large', `${PATH} is over ${formatBytes(LIMITS.committedMemoryBytes)}.`);
  }
  const bytes = (await readBlobs(git, [id])).get(id);
  const rows: ImportRow[] = [];
  for (const { value } of parseRows(PATH, bytes && decodeText(bytes)?.text, ImportRow))
    rows.push(await redactFields(ImportRow, value));
  return rows;
}
