import { z } from 'zod';
import { Memory } from './memory.js';
import { LessonKind } from './record.js';

/** A memory as the distiller reads it. `MemoryRecord` explains the fields that a thread adds. */
export const Material = Memory.extend({
  merged: z.boolean().optional(),
  codeBefore: z.string().optional(),
  codeAfter: z.string().optional(),
});
export type Material = z.infer<typeof Material>;

/** A lesson as it was when a model saw it. Its `version` changes with its words. */
export const LessonVersion = z.object({ id: z.string(), version: z.string() });
export type LessonVersion = z.infer<typeof LessonVersion>;

/** A lesson that the team has already, as a model sees it. */
export const KnownLesson = Memory.extend({ ...LessonVersion.shape, isRewordable: z.boolean() });
export type KnownLesson = z.infer<typeof KnownLesson>;

export const Wording = z.object({ title: z.string(), text: z.string(), reason: z.string().optional() });
export type Wording = z.infer<typeof Wording>;

/** Why a lesson waits for a teacher. */
export const LessonDoubt = z.enum(['contested', 'only-a-question', 'only-the-author', 'not-followed']);
export type LessonDoubt = z.infer<typeof LessonDoubt>;

export const DistilledLesson = Wording.extend({
  kind: LessonKind,
  /** A file or folder that its sources name. */
  path: z.string().optional(),
  helper: z.string().optional(),
  needsJudgement: z.boolean().optional(),
  doubt: LessonDoubt.optional(),
  /** The known lesson that its sources bear out. `text` is then wider words for that one, or empty. */
  supports: LessonVersion.optional(),
  /** The ids of the material that says it; never empty. */
  sources: z.array(z.string()),
});
export type DistilledLesson = z.infer<typeof DistilledLesson>;

export const Relation = z.enum(['unrelated', 'same', 'overlaps', 'contradicts']);
export type Relation = z.infer<typeof Relation>;

export const RelatedPair = z.object({
  pair: z.tuple([LessonVersion, LessonVersion]),
  relation: Relation,
  /** For two that overlap, words that keep both. */
  wording: Wording.optional(),
});
export type RelatedPair = z.infer<typeof RelatedPair>;

/** Each lesson once, and the pairs by id. */
export const LessonPairs = z.object({
  lessons: z.array(KnownLesson),
  pairs: z.array(z.tuple([z.string(), z.string()])),
});
export type LessonPairs = z.infer<typeof LessonPairs>;
