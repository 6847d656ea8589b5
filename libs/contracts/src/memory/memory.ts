import { z } from 'zod';
import type { Citation } from '../review.js';
import { Scope } from '../scope.js';
import { Check } from './check.js';
import { Evidence, HistoryEntry, MemoryKind, MemoryStatus, Reach, SHELVES } from './record.js';

/** A memory worded for a reader, who need not be an operator. `MemoryRecord` explains the fields. */
export const Memory = z.object({
  id: z.string(),
  scope: Scope,
  kind: MemoryKind,
  status: MemoryStatus,
  sourceId: z.string().optional(),
  title: z.string(),
  text: z.string(),
  reason: z.string().optional(),
  reach: Reach.optional(),
  path: z.string().optional(),
  code: z.string().optional(),
  document: z.string().optional(),
  pr: z.int().optional(),
  url: z.string().optional(),
  by: z.string().optional(),
  /** The finding that a verdict is on. */
  findingId: z.string().optional(),
  /** Set on a thread whose remark the bot's review had not made. */
  missed: z.boolean().optional(),
  createdAt: z.iso.datetime(),
  replacedBy: z.string().optional(),
  lessons: z.array(z.string()),
  check: Check.optional(),
  evidence: z.array(Evidence.omit({ author: true })),
  history: z.array(HistoryEntry),
});
export type Memory = z.infer<typeof Memory>;

/** A thread, or a lesson that rests on one, is cited by who said it and where. */
export function citationOf(memory: Memory & { line?: number }): Citation {
  const remarks = memory.evidence.filter(
    ({ memoryId, findingId, by, pr }) => memoryId && !findingId && by && pr !== undefined,
  );
  const remark =
    memory.kind === 'thread' ? memory : (remarks.find(({ url }) => url === memory.url) ?? remarks[0]);
  const { pr, url } = remark ?? memory;
  const label = pr === undefined ? placedTitle(memory) : `${placedTitle(memory)} (#${pr})`;
  return { memoryId: memory.id, label, url, ...(remark?.by && { by: remark.by }) };
}

/** The document that a memory is a part of, or that a lesson was distilled from when no pull request speaks for it. */
export function documentOf({ document, pr, url, evidence }: Memory): string | undefined {
  if (document !== undefined || pr !== undefined || url !== undefined) return document;
  const sources = evidence.filter(({ memoryId, findingId }) => memoryId && !findingId);
  return sources.some((one) => one.pr ?? one.url)
    ? undefined
    : sources.find(({ path }) => hasProseExtension(path))?.path;
}

export function hasProseExtension(path = ''): boolean {
  return /\.(md|mdx|markdown|rst|adoc|txt)$/i.test(path);
}

/** Led by its file, if it is from one. A stored section's title starts with the file's name already. */
function placedTitle(memory: Memory & { line?: number }): string {
  const [{ kind, title, line }, document] = [memory, documentOf(memory)];
  if (document === undefined) return title;
  if (kind === 'document') return document.replace(/[^/]*$/, '') + title;
  return `${document}${line === undefined ? '' : `:${line}`} › ${title}`;
}

/**
 * False for a rejection, and for a lesson that was distilled from rejections alone. For their sake a model would leave
 * out a fault in other code, and nobody would know. Screening applies rejections, and lists what it withholds.
 */
export function isForFinder({ kind, evidence }: Pick<Memory, 'kind' | 'evidence'>): boolean {
  const restsOnRejections =
    evidence.length > 0 && evidence.every(({ memoryId }) => memoryId?.startsWith(SHELVES.rejections));
  return kind !== 'rejection' && !restsOnRejections;
}

export const RecalledMemory = Memory.extend({
  score: z.number(),
  /** Whether it matches well enough to show to a person, with no model to weigh it. */
  isClose: z.boolean().optional(),
});
export type RecalledMemory = z.infer<typeof RecalledMemory>;

export const RecallQuery = z.object({
  id: z.string(),
  /** Empty for a question in words. */
  path: z.string(),
  /** Lines that start with `+`, `-` or a space, with no `@@` header; or the question. */
  hunk: z.string(),
  symbol: z.string().optional(),
});
export type RecallQuery = z.infer<typeof RecallQuery>;

/** Reviews fuse all evidence. The other two exist to be measured beside it. */
export const RecallMode = z.enum(['fused', 'keyword', 'dense']);
export type RecallMode = z.infer<typeof RecallMode>;

export const Verdict = z.enum(['accept', 'reject']);
export type Verdict = z.infer<typeof Verdict>;

/** What storing a memory did. */
export const Outcome = z.enum(['added', 'updated', 'unchanged']);
export type Outcome = z.infer<typeof Outcome>;

/** Says where memory did less than it could, such as keyword search alone. */
export const Notices = z.array(z.string());

/** One lesson that keeps coming up in one person's changes. */
export const AuthorPattern = z.object({
  author: z.string(),
  memory: Memory,
  pullRequests: z.array(z.object({ pr: z.int(), url: z.string().optional(), at: z.iso.datetime() })),
  expiresAt: z.iso.datetime(),
  optedIn: z.boolean(),
});
export type AuthorPattern = z.infer<typeof AuthorPattern>;

/** What an operator has said of a scope. */
export const ScopeSettings = z.object({
  visibility: z.enum(['public', 'private', 'unknown']),
  /** What the model is to keep, when it distils this team's material. */
  mission: z.string(),
  /** The authors who asked for their patterns to be used in reviews of their changes. */
  optedIn: z.array(z.string()),
});
export type ScopeSettings = z.infer<typeof ScopeSettings>;
