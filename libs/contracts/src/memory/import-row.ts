import { z } from 'zod';
import { formatBytes, LIMITS } from '../limits.js';
import { CheckRule } from './check.js';
import { MEMORY_MIGRATIONS } from './migrations.js';
import { LessonKind, MemoryRecord, shelfOf } from './record.js';

/** Exports write a missing value as null or as an empty string. */
const absentOr = <T>(schema: z.ZodType<T>): z.ZodOptional<z.ZodType<T | undefined>> =>
  z
    .preprocess(
      (value) => (value === null || (typeof value === 'string' && !value.trim()) ? undefined : value),
      schema.optional(),
    )
    .optional();

const text = z.string({ error: ({ input }) => (input === undefined ? 'is missing' : 'must be text') });
const prose = text.regex(/\S/, 'must not be empty');
const flag = absentOr(z.boolean('must be true or false'));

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

const CommentRow = z.preprocess(
  withDate,
  z.object(
    { author: absentOr(text), isMaintainer: flag, createdAt: absentOr(timestamp), body: absentOr(text) },
    'must be a comment with a body',
  ),
);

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

const LessonRow = z.object({
  kind: LessonKind,
  ...origin,
  text: prose,
  reason: absentOr(text),
  check: absentOr(CheckRule),
});
export type LessonRow = z.infer<typeof LessonRow>;

/** Who opened the pull request. */
const author = absentOr(text);

export const ThreadRow = z.object({
  kind: z.literal('thread'),
  ...origin,
  author,
  comments: z
    .array(CommentRow, 'must be a list of comments')
    .refine((comments) => comments.some(({ body }) => body), 'must hold a comment with a body'),
  merged: flag,
  codeBefore: absentOr(text),
  codeAfter: absentOr(text),
  missed: flag,
});
export type ThreadRow = z.infer<typeof ThreadRow>;

const ChangeRow = z.object({
  kind: z.literal('change'),
  ...origin,
  author,
  text: prose,
  /** What came of it, such as "reverted: it doubled refunds". */
  outcome: absentOr(text),
  diff: absentOr(text),
  /** The files that it also changed, where `path` and `hunk` stand for all. */
  otherPaths: absentOr(z.array(text)),
});
export type ChangeRow = z.infer<typeof ChangeRow>;

export const EXPORT_FORMAT = MEMORY_MIGRATIONS.length + 1;

/** A line of `memory export`, of this or any earlier format. */
export const ExportRow = z.preprocess(
  migrated,
  z
    .object({ format: z.literal(EXPORT_FORMAT, 'is that of a newer Precedent; upgrade this one') })
    .and(MemoryRecord)
    .refine(({ id, kind }) => id.startsWith(shelfOf(kind)), { path: ['id'], error: 'does not fit its kind' }),
);
export type ExportRow = z.infer<typeof ExportRow>;

function migrated(row: unknown): unknown {
  const format = z.object({ format: z.int().min(1).lt(EXPORT_FORMAT) }).safeParse(row).data?.format;
  if (format === undefined) return row;
  const memory = MEMORY_MIGRATIONS.slice(format - 1).reduce((value, next) => next(value), row);
  return isObject(memory) ? { ...memory, format: EXPORT_FORMAT } : memory;
}

function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Hosts' own exports spell it this way, and a date decides which of two rules stands. */
function withDate(row: unknown): unknown {
  return isObject(row) && 'created_at' in row ? { createdAt: row.created_at, ...row } : row;
}

function withKind(row: unknown): unknown {
  if (!isObject(row) || ('kind' in row && row.kind)) return row;
  return { ...row, kind: 'comments' in row && row.comments ? 'thread' : 'rule' };
}

export const MEMORY_TOO_LARGE = `is over ${formatBytes(LIMITS.memoryBytes)}, the limit for one memory`;

export function fitsOneMemory(value: object): boolean {
  return Buffer.byteLength(JSON.stringify(value)) <= LIMITS.memoryBytes;
}

const KINDS = `${LessonKind.options.join(', ')}, thread or change`;

const WrittenRow = z
  .preprocess(
    (row) => withKind(withDate(row)),
    z.discriminatedUnion('kind', [LessonRow, ThreadRow, ChangeRow], {
      error: ({ input }) => (isObject(input) ? `must be ${KINDS}` : 'must be a JSON object'),
    }),
  )
  .refine(fitsOneMemory, MEMORY_TOO_LARGE);

/**
 * One line of a file for `memory import`. Other fields, such as a data set's labels, are dropped.
 * A parsed row parses again to itself. Each message follows the name of its field, or "the row".
 */
export const ImportRow = z.unknown().transform((row, context) => {
  // A union would report both failures, and one of them would only mislead.
  const exported = isObject(row) && 'format' in row && typeof row.format === 'number';
  const result = exported ? ExportRow.safeParse(row) : WrittenRow.safeParse(row);
  for (const { path, message } of result.error?.issues ?? []) {
    context.addIssue({ code: 'custom', path, message });
  }
  return result.data ?? z.NEVER;
});
export type ImportRow = z.infer<typeof ImportRow>;

/** The rows that bring a check which would run. A file may come from anywhere, so each rule is validated first. */
export function checkedRows(rows: readonly ImportRow[]): { row: ImportRow; rule: string }[] {
  return rows.flatMap((row) => {
    if (!('check' in row) || row.check === undefined) return [];
    if (typeof row.check === 'string') return { row, rule: row.check };
    return row.check.status === 'active' ? { row, rule: row.check.rule } : [];
  });
}
