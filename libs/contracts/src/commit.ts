import { z } from 'zod';
import { FileEntry } from './change.js';

/** In full, or abbreviated as in a message. It can never be taken for an option or a ref. */
export const CommitId = z.string().regex(/^[0-9a-f]{7,64}$/);

/** A commit of the past, already redacted. */
export const PastCommit = z.object({
  id: z.string(),
  isMerge: z.boolean(),
  date: z.iso.datetime(),
  message: z.string(),
  url: z.string().optional(),
  /** The first hundred, against its first parent. Absent where a partial clone lacks its trees. */
  files: z.array(FileEntry.pick({ path: true, oldPath: true, change: true })).optional(),
});
export type PastCommit = z.infer<typeof PastCommit>;
