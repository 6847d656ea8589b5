import { LIMITS, parseRows, PrecedentError, type Row } from '@precedent/contracts';
import { decodeStrictly } from '@precedent/diff';
import type { z } from 'zod';
import type { Context } from '../context.js';
import { nameOf, readInput } from './read-input.js';

export async function readRows<T>(context: Context, file: string, schema: z.ZodType<T>): Promise<Row<T>[]> {
  const text = decodeStrictly(nameOf(file), await readInput(context, file, LIMITS.importBytes));
  const rows = parseRows(nameOf(file), text, schema);
  if (rows.length === 0) throw new PrecedentError('invalid-input', `${nameOf(file)} holds no rows.`);
  return rows;
}
