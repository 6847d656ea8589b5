import { z } from 'zod';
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
