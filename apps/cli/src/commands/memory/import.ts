import { isDeepStrictEqual } from 'node:util';
import { ImportMemories, ImportRow, inBatches, PrecedentError, type Row } from '@precedent/contracts';
import { redactFields } from '@precedent/redaction';
import type { Context } from '../../context.js';
import { readRows } from '../../input/json-lines.js';
import { nameOf } from '../../input/read-input.js';
import type { MemoryOptions } from './display.js';
import { distilIfPossible, type ModelOptions } from './distil.js';

const ROWS_PER_BATCH = 50;

export async function importFile(
  context: Context,
  file: string,
  options: MemoryOptions & ModelOptions,
): Promise<void> {
  const { terminal } = context;
  const parsed = await readRows(context, file, ImportRow);
  refuseClashes(file, parsed);
  const rows: ImportRow[] = [];
  for (const { value } of parsed) rows.push(await redactFields(ImportRow, value));

  const totals = await context.inScope('memory import', options, async (place) => {
    const { bus, scope, by } = place;
    const sum = { scope, added: 0, updated: 0, unchanged: 0 };
    for (const batch of inBatches(rows, ROWS_PER_BATCH)) {
      terminal.progress(`Imported ${sum.added + sum.updated + sum.unchanged} of ${rows.length}`);
      const stored = await bus.request(ImportMemories, { scope, rows: batch, by });
      terminal.notices(stored.notices);
      for (const outcome of ['added', 'updated', 'unchanged'] as const) sum[outcome] += stored[outcome];
    }
    await distilIfPossible(context, place, options);
    return sum;
  });

  const { scope, added, updated, unchanged } = totals;
  terminal.show(
    options.format,
    totals,
    `${scope}: ${added} added, ${updated} updated, ${unchanged} unchanged.`,
  );
}

/** The later of two rows with one id would silently replace the earlier. */
function refuseClashes(file: string, rows: readonly Row<ImportRow>[]): void {
  const seen = new Map<string, Row<ImportRow>>();
  for (const row of rows) {
    const { id } = row.value;
    if (id === undefined) continue;
    const earlier = seen.get(id);
    if (earlier && !isDeepStrictEqual(earlier.value, row.value)) {
      const message = `${nameOf(file)}, ${row.place}: its id is that of ${earlier.place}; give each row its own.`;
      throw new PrecedentError('invalid-input', message);
    }
    seen.set(id, row);
  }
}
