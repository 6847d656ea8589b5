import { PrecedentError } from '@precedent/contracts';
import { z } from 'zod';
import type { Context } from '../../../context.js';
import { readRows } from '../../../input/json-lines.js';
import { nameOf } from '../../../input/read-input.js';

const text = z
  .string({ error: ({ input }) => (input === undefined ? 'is missing' : 'must be text') })
  .trim()
  .min(1, 'must not be empty');
/** Exports write a missing value as null or as an empty string. */
const absentOr = <T>(schema: z.ZodType<T>): z.ZodType<T | undefined> =>
  z.preprocess((value) => (value === null || value === '' ? undefined : value), schema.optional()).optional();
const line = absentOr(z.coerce.number('must be a line number').int('must be a line number'));

const Issue = z.preprocess(
  (value) => (typeof value === 'string' ? { text: value } : value),
  z.object(
    { text, path: absentOr(text), startLine: line, endLine: line },
    'must be text, or an object with text',
  ),
);
export type Issue = z.infer<typeof Issue>;
const issues = z.array(Issue, 'must be a list of issues');

const BenchRow = z
  .object(
    {
      id: z.preprocess((value) => (typeof value === 'number' ? String(value) : value), text),
      repo: absentOr(text),
      url: absentOr(text),
      base: absentOr(text),
      head: absentOr(text),
      golden: issues,
      /** Comments that were made on this change and found to be wrong. */
      negative: absentOr(issues).transform((list) => list ?? []),
    },
    'must be a JSON object',
  )
  .refine(({ base, head }) => !base === !head, 'must have both base and head, or neither')
  .refine(({ base, repo }) => !base || repo, 'must name the repo that base and head are in');
export type BenchRow = z.infer<typeof BenchRow>;

export interface Filters {
  readonly ids?: readonly string[];
  readonly skip?: readonly string[];
  readonly repos?: readonly string[];
  readonly limit?: number;
}

export async function readBench(context: Context, path: string, filters: Filters): Promise<BenchRow[]> {
  const mistake = (message: string): PrecedentError =>
    new PrecedentError('invalid-input', nameOf(path) + message);
  const places = new Map<string, string>();
  const rows = (await readRows(context, path, BenchRow)).map(({ place, value }) => {
    const earlier = places.get(value.id);
    if (earlier) throw mistake(`, ${place}: its id is that of ${earlier}; give each row its own.`);
    places.set(value.id, place);
    return value;
  });

  const { ids, skip = [], repos, limit } = filters;
  const unknown =
    [...(ids ?? []), ...skip].find((id) => !places.has(id)) ??
    repos?.find((name) => !rows.some(({ repo }) => repo === name));
  if (unknown !== undefined) throw mistake(` has no row for ${JSON.stringify(unknown)}. Check its spelling.`);
  const chosen = rows.filter(
    ({ id, repo = '' }) =>
      (ids?.includes(id) ?? true) && (repos?.includes(repo) ?? true) && !skip.includes(id),
  );
  if (chosen.length === 0) throw mistake(' has no row that passes all of the filters.');
  return chosen.slice(0, limit);
}
