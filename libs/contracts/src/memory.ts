import { z } from 'zod';
import { formatBytes, LIMITS } from './limits.js';
import { Scope } from './scope.js';

export const MemoryKind = z.enum(['rule', 'thread', 'rejection']);
export type MemoryKind = z.infer<typeof MemoryKind>;

export const Memory = z.object({
  id: z.string(),
  scope: Scope,
  kind: MemoryKind,
  /** The `id` of the row that it was imported from. */
  sourceId: z.string().optional(),
  title: z.string(),
  text: z.string(),
  /** The file that was being discussed. */
  path: z.string().optional(),
  /** The code that was being discussed. */
  code: z.string().optional(),
  pr: z.int().optional(),
  url: z.string().optional(),
  /** Who added it, gave the verdict or began the thread. */
  by: z.string().optional(),
  /** The finding that a rejection is of. */
  findingId: z.string().optional(),
  /** When the team said it, which for an import is long before it was stored. */
  createdAt: z.iso.datetime(),
});
export type Memory = z.infer<typeof Memory>;

export const RecalledMemory = Memory.extend({ score: z.number() });
export type RecalledMemory = z.infer<typeof RecalledMemory>;

export const RecallQuery = z.object({
  id: z.string(),
  path: z.string(),
  /** Lines that start with `+`, `-` or a space, with no `@@` header; or a question in words. */
  hunk: z.string(),
  symbol: z.string().optional(),
});
export type RecallQuery = z.infer<typeof RecallQuery>;

export const Verdict = z.enum(['accept', 'reject']);
export type Verdict = z.infer<typeof Verdict>;

/** What storing a memory did. */
export const Outcome = z.enum(['added', 'updated', 'unchanged']);
export type Outcome = z.infer<typeof Outcome>;

/** Exports write a missing value as null or as an empty string. */
const absentOr = <T>(schema: z.ZodType<T>): z.ZodOptional<z.ZodType<T | undefined>> =>
  z
    .preprocess(
      (value) => (value === null || (typeof value === 'string' && !value.trim()) ? undefined : value),
      schema.optional(),
    )
    .optional();

const text = z.string('must be text');
const prose = text.regex(/\S/, 'must not be empty');

/** A time with no zone is read as UTC, so that a file means the same on every machine. */
const timestamp = text
  .transform((value) => value.trim().replace(' ', 'T'))
  .transform((value) => value.replace(/(T.*[+-]\d\d)(\d\d)$/, '$1:$2').replace(/(T[\d:.]+)$/, '$1Z'))
  .transform((value) => value.replace(/(T\d\d:\d\d)(?=[Z+-])/, '$1:00'))
  .pipe(
    z.union([z.iso.datetime({ offset: true }), z.iso.date()], 'must be a date such as 2026-01-31T09:30:00Z'),
  )
  .transform((value) => new Date(value).toISOString())
  .pipe(z.iso.datetime('must be within the years 0 to 9999'));

const pullRequest = z.preprocess(
  (value) => (typeof value === 'string' && /^#?\d+$/.test(value) ? Number(value.replace('#', '')) : value),
  z.int('must be a pull request number').min(0, 'must be a pull request number'),
);

export const ThreadComment = z.object(
  { author: absentOr(text), createdAt: absentOr(timestamp), body: absentOr(text) },
  'must be a comment with a body',
);
export type ThreadComment = z.infer<typeof ThreadComment>;

const origin = {
  /** Becomes the memory's `sourceId`. A row without one is known by its content. */
  id: absentOr(z.union([z.string(), z.int().transform(String)], 'must be text or a whole number')),
  title: absentOr(text),
  path: absentOr(text),
  hunk: absentOr(text),
  pr: absentOr(pullRequest),
  url: absentOr(text),
  createdAt: absentOr(timestamp),
};

const RuleRow = z.object({ kind: z.literal('rule'), ...origin, text: prose });

const ThreadRow = z.object({
  kind: z.literal('thread'),
  ...origin,
  comments: z
    .array(ThreadComment, 'must be a list of comments')
    .refine((comments) => comments.some(({ body }) => body), 'must hold a comment with a body'),
});

function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function withKind(row: unknown): unknown {
  if (!isObject(row) || ('kind' in row && row.kind)) return row;
  return { ...row, kind: 'comments' in row && row.comments ? 'thread' : 'rule' };
}

export const MEMORY_TOO_LARGE = `is over ${formatBytes(LIMITS.memoryBytes)}, the limit for one memory`;

export function fitsOneMemory(value: object): boolean {
  return Buffer.byteLength(JSON.stringify(value)) <= LIMITS.memoryBytes;
}

/**
 * One line of a file for `memory import`. Other fields, such as a data set's labels, are dropped.
 * A parsed row parses again to itself. Each message follows the name of its field, or "the row".
 */
export const ImportRow = z
  .preprocess(
    withKind,
    z.discriminatedUnion('kind', [RuleRow, ThreadRow], {
      error: ({ input }) => (isObject(input) ? 'must be rule or thread' : 'must be a JSON object'),
    }),
  )
  .refine(fitsOneMemory, MEMORY_TOO_LARGE);
export type ImportRow = z.infer<typeof ImportRow>;

/** Passes every text of a row through `rewrite`, so that no entry point misses a field when it redacts. */
export async function rewriteRow(
  row: ImportRow,
  rewrite: (text: string) => Promise<string>,
): Promise<ImportRow> {
  const optional = async (value?: string): Promise<string | undefined> => value && (await rewrite(value));
  const shared = {
    id: await optional(row.id),
    title: await optional(row.title),
    path: await optional(row.path),
    hunk: await optional(row.hunk),
    url: await optional(row.url),
  };
  if (row.kind === 'rule') return { ...row, ...shared, text: await rewrite(row.text) };
  const comments: ThreadComment[] = [];
  for (const comment of row.comments) {
    comments.push({ ...comment, author: await optional(comment.author), body: await optional(comment.body) });
  }
  return { ...row, ...shared, comments };
}
