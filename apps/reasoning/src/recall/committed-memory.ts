import type { Bus } from '@precedent/bus';
import {
  checkedRows,
  hasCode,
  inBatches,
  IndexCommittedMemory,
  OpenCommittedMemory,
  PATIENTLY,
  ReadCommittedMemory,
  ValidateChecks,
  type ChangeRef,
  type CheckValidation,
  type ImportRow,
  type Scope,
} from '@precedent/contracts';

const ROWS_PER_BATCH = 100;

/** Hands memory the rows of the base's committed memory, unless it has that version indexed. Answers with notices. */
export async function indexCommittedMemory(
  bus: Bus,
  change: ChangeRef,
  file: { scope: Scope; version: string },
): Promise<string[]> {
  if ((await bus.request(OpenCommittedMemory, file)).isIndexed) return [];
  const notices: string[] = [];
  const batches = inBatches((await bus.request(ReadCommittedMemory, { change })).rows, ROWS_PER_BATCH);
  for (const rows of batches) {
    const batch = {
      ...file,
      rows,
      validation: await validateChecks(bus, rows),
      isLast: rows === batches.at(-1),
    };
    notices.push(...(await bus.request(IndexCommittedMemory, batch, PATIENTLY)).notices);
  }
  return notices;
}

async function validateChecks(bus: Bus, rows: readonly ImportRow[]): Promise<CheckValidation | undefined> {
  const rules = checkedRows(rows).map(({ rule }) => rule);
  if (rules.length === 0) return undefined;
  try {
    return await bus.request(ValidateChecks, { rules }, PATIENTLY);
  } catch (error) {
    if (!hasCode(error, 'unavailable')) throw error;
    return { problems: [], failure: error.message };
  }
}
