import {
  PrecedentError,
  type BlameWanted,
  type Budget,
  type ChangedFile,
  type FileEntry,
} from '@precedent/contracts';
import type { ChangeReader } from '../change/change-reader.js';
import { riskiestFirst } from '../change/risk.js';

const FILES_PER_REQUEST = 100;

/**
 * Reads every changed file, riskiest first. Where a model will read them, those past its budget come back
 * as `failed`, having been scanned for secrets all the same.
 */
export async function readFiles(
  reader: ChangeReader,
  entries: readonly FileEntry[],
  modelBudget: Budget | undefined,
  blame: BlameWanted,
): Promise<ChangedFile[]> {
  const paths = riskiestFirst(entries).map((entry) => entry.path);
  const left = { files: modelBudget?.files ?? Infinity, lines: modelBudget?.lines ?? Infinity };
  const files: ChangedFile[] = [];

  const admit = (file: ChangedFile): ChangedFile => {
    if (file.excluded || !modelBudget) return file;
    const size = file.additions + file.deletions;
    if (left.files < 1) return overBudget(file, modelBudget.files, 'files');
    if (left.lines < size) return overBudget(file, modelBudget.lines, 'changed lines');
    left.files -= 1;
    left.lines -= size;
    return file;
  };

  while (files.length < paths.length) {
    const wanted = paths.slice(files.length, files.length + FILES_PER_REQUEST);
    const batch = await reader.changedFiles(wanted, modelBudget !== undefined && left.files >= 1 && blame);
    if (batch.length === 0) throw new PrecedentError('internal', 'The gateway returned no files.');
    files.push(...batch.map(admit));
  }
  return files;
}

function overBudget(file: ChangedFile, limit: number, unit: string): ChangedFile {
  const reason = `Past the budget of ${limit.toLocaleString('en-US')} ${unit}. Raise it in .precedent.yml.`;
  return { ...file, excluded: { status: 'failed', reason }, hunks: [], lines: undefined, blame: [] };
}
