import type { Bus } from '@precedent/bus';
import {
  AdoptCommittedMemory,
  checkedRows,
  CompareCommittedMemory,
  hasCode,
  inBatches,
  PATIENTLY,
  ReadCommittedMemory,
  ValidateChecks,
  type ChangeRef,
  type CheckValidation,
  type CommittedMemory,
  type ImportRow,
  type Scope,
} from '@precedent/contracts';

const ROWS_PER_BATCH = 100;

/** Hands memory the rows of the change's committed memory file, if that version is new to it. Answers with notices. */
export async function adoptCommittedMemory(
  bus: Bus,
  scope: Scope,
  change: ChangeRef,
  committed: CommittedMemory,
): Promise<string[]> {
  const file = { scope, ...committed };
  const before = await bus.request(CompareCommittedMemory, file);
  if (!before.isNew) return [];

  const dropped = new Set(before.ids);
  const notices = new Set<string>();
  const all = await bus.request(ReadCommittedMemory, { change });
  for (const rows of inBatches(all.rows, ROWS_PER_BATCH)) {
    const validation = await validateChecks(bus, rows);
    const stored = await bus.request(AdoptCommittedMemory, { ...file, rows, validation }, PATIENTLY);
    for (const id of stored.ids) dropped.delete(id);
    for (const notice of stored.notices) notices.add(notice);
  }
  for (const droppedIds of inBatches(dropped))
    await bus.request(AdoptCommittedMemory, { ...file, droppedIds }, PATIENTLY);
  await bus.request(AdoptCommittedMemory, { ...file, isComplete: true });
  return [...notices];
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
