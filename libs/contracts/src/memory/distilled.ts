import { z } from 'zod';
import { LessonKind } from './record.js';

export const DistilledLesson = z.object({
  kind: LessonKind,
  title: z.string(),
  text: z.string(),
  reason: z.string().optional(),
  /** A file or folder that its sources name. */
  path: z.string().optional(),
  /** The ids of the material that says it; never empty. */
  sources: z.array(z.string()),
});
export type DistilledLesson = z.infer<typeof DistilledLesson>;

export const Relation = z.enum(['same', 'contradicts', 'unrelated']);
export type Relation = z.infer<typeof Relation>;
