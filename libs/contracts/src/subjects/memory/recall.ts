import { z } from 'zod';
import { Memory, Notices, RecalledMemory, RecallMode, RecallQuery } from '../../memory/memory.js';
import { Scope } from '../../scope.js';
import { request } from '../../subject.js';

/** What bears on each query, best first, from the scope's own memories and those shared with it. */
export const Recall = request(
  'memory.recall.v1',
  z.object({
    scope: Scope,
    queries: z.array(RecallQuery),
    limit: z.int().min(1).max(100),
    mode: RecallMode.default('fused'),
    /** For a review: lessons and material each get `limit` places, and neither stands in for the other. */
    apart: z.boolean().optional(),
    /** Who wrote the code. */
    author: z.string().optional(),
    /** The version of the committed memory that holds too, once it is indexed. */
    committed: z.string().optional(),
  }),
  z.object({
    results: z.array(
      z.object({
        id: z.string(),
        memories: z.array(RecalledMemory),
        /** Searched apart, so that other memories cannot crowd them out. */
        rejections: z.array(RecalledMemory),
      }),
    ),
    /** Lessons that keep coming up in the author's changes. Empty unless the author has opted in. */
    patterns: z.array(Memory),
    notices: Notices,
  }),
);
