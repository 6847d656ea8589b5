import { z } from 'zod';
import { FindingFacts } from '../review.js';
import { Check } from './check.js';

/** What the team said or did, kept as it came. */
export const MaterialKind = z.enum(['thread', 'document', 'change', 'acceptance']);
/** What the team decided, in a person's words or distilled from material by a model. */
export const LessonKind = z.enum(['rule', 'decision', 'bug', 'incident', 'rejection']);
export type LessonKind = z.infer<typeof LessonKind>;

export const MemoryKind = z.enum([...LessonKind.options, ...MaterialKind.options]);
export type MemoryKind = z.infer<typeof MemoryKind>;

/** Only an active memory is recalled. The others stay visible. A `proposed` lesson waits for a teacher's yes or no. */
export const MemoryStatus = z.enum(['active', 'proposed', 'superseded', 'merged', 'retired']);
export type MemoryStatus = z.infer<typeof MemoryStatus>;

/** A person's word on how far a rejection holds: for suggestions of its `kind` anywhere, or just this `once`. */
export const Reach = z.enum(['kind', 'once']);
export type Reach = z.infer<typeof Reach>;

/** One occasion on which the team said it. It points and never quotes, so forgetting its source is enough. */
export const Evidence = z.object({
  /** The material that says it. */
  memoryId: z.string().optional(),
  /** The finding whose acceptance bears it out. */
  findingId: z.string().optional(),
  /** The imported row that says it. */
  sourceId: z.string().optional(),
  pr: z.int().optional(),
  url: z.string().optional(),
  path: z.string().optional(),
  /** Who said it. */
  by: z.string().optional(),
  /** Whose change it was said of. For operators only. */
  author: z.string().optional(),
  at: z.iso.datetime(),
});
export type Evidence = z.infer<typeof Evidence>;

export const HistoryEntry = z.object({
  at: z.iso.datetime(),
  action: z.enum([
    'added',
    'edited',
    'approved',
    'dismissed',
    'confirmed',
    'questioned',
    'merged',
    'superseded',
    'retired',
    'restored',
    'shared',
    'unshared',
    'redacted',
    'check-written',
    'check-enabled',
    'check-refused',
    'check-questioned',
    'check-disabled',
  ]),
  /** A person, or the model that acted. */
  by: z.string(),
  reason: z.string(),
});
export type HistoryEntry = z.infer<typeof HistoryEntry>;

export const Comment = z.object({
  author: z.string().optional(),
  /** Whether its writer has write access, where that is known. */
  isMaintainer: z.boolean().optional(),
  createdAt: z.iso.datetime().optional(),
  body: z.string(),
});
export type Comment = z.infer<typeof Comment>;

/** What became of a finding by the time its pull request merged. */
export const FindingOutcome = z.object({
  findingId: z.string(),
  pr: z.int(),
  outcome: z.enum(['acted-on', 'ignored']),
  at: z.iso.datetime(),
});
export type FindingOutcome = z.infer<typeof FindingOutcome>;

/** The first letter of an id. Records are kept by shelf, so that each can be listed without the others. */
export const SHELVES = { material: 'm', lessons: 'l', rejections: 'r' } as const;

export function shelfOf(kind: MemoryKind): string {
  if (kind === 'rejection') return SHELVES.rejections;
  return LessonKind.safeParse(kind).success ? SHELVES.lessons : SHELVES.material;
}

const MemoryId = z.string().regex(/^[lmr]-[0-9a-f]{16}$/, 'must be a memory id');

const Common = z.object({
  id: MemoryId,
  /** The `id` of the row that it was imported from. */
  sourceId: z.string().optional(),
  title: z.string().optional(),
  /** The file that was being discussed, or the files that a rule is about. */
  path: z.string().optional(),
  /** The code that was being discussed, and the function or class around it. */
  code: z.string().optional(),
  symbol: z.string().optional(),
  pr: z.int().optional(),
  url: z.string().optional(),
  /** Who added it, gave the verdict or began the thread. */
  by: z.string().optional(),
  /** Whose change it is about. For operators only. */
  author: z.string().optional(),
  /** When the team said it, which for an import is long before it was stored. */
  createdAt: z.iso.datetime(),
  status: MemoryStatus,
  /** What it was superseded by, or merged into. */
  replacedBy: MemoryId.optional(),
  /** Whether a model has read it as it now stands: material for its lessons, a lesson against the others. */
  distilled: z.boolean(),
  /** The lessons that it is evidence for. */
  lessons: z.array(MemoryId),
  /** The findings that cited it and were rejected, since the last one that was accepted. */
  objections: z.array(z.string()),
  /** The findings that cited it and got a verdict, oldest first. `objections` is worked out from them. */
  judged: z.array(z.string()).optional(),
  /** Of the findings that cited it, oldest first. */
  outcomes: z.array(FindingOutcome).optional(),
  /** When it was last brought back. Findings that were ignored before then no longer count against it. */
  restoredAt: z.iso.datetime().optional(),
  /** It was retired or replaced while still `proposed`, and so comes back as a proposal. */
  wasProposed: z.boolean().optional(),
  history: z.array(HistoryEntry),
});

const LessonBase = Common.extend({
  text: z.string(),
  reason: z.string().optional(),
  evidence: z.array(Evidence),
  /** When a person last reworded it, or brought it back. */
  affirmedAt: z.iso.datetime().optional(),
  /** The material that a model took its words from. Empty when a person wrote it. */
  wordedFrom: z.array(MemoryId),
  /** The project's own function, class or constant that it tells people to use. It retires when that is gone. */
  helper: z.string().optional(),
  /** The model that worded it found that no pattern of syntax could enforce it, so no check is asked for. */
  needsJudgement: z.boolean().optional(),
  check: Check.optional(),
  /** A digest of its words and their code, as a model last saw them when asked for a check. */
  compiled: z.string().optional(),
});

/** Its title and text are the suggestion, and its reason is why the team said no. */
export const Rejection = LessonBase.extend({
  kind: z.literal('rejection'),
  /** Absent unless a person chose it. The rejection then holds as far as its reason does. */
  reach: Reach.optional(),
  /** Absent when the suggestion was a person's, in a thread. */
  verdict: z
    .object({
      reviewId: z.string(),
      finding: FindingFacts,
      /** Every version of the code on which the finding was rejected. */
      codeHashes: z.array(z.string()),
      /** Set when the finding's words are erased. */
      titleDigest: z.string().optional(),
    })
    .optional(),
});
export type Rejection = z.infer<typeof Rejection>;

/** A memory as it is stored and exported. It names no scope, so it means the same in any. */
export const MemoryRecord = z.discriminatedUnion('kind', [
  LessonBase.extend({ kind: LessonKind.exclude(['rejection']) }),
  Rejection,
  Common.extend({
    kind: z.literal('thread'),
    comments: z.array(Comment),
    /** Whether its pull request was merged, where that is known. */
    merged: z.boolean().optional(),
    /** The whole function, as it was when the thread began. */
    codeBefore: z.string().optional(),
    /** The same code, as the pull request left it. */
    codeAfter: z.string().optional(),
    /** The bot reviewed this code, and did not make the remark. */
    missed: z.boolean().optional(),
  }),
  /** One section of the file named by `document`. */
  Common.extend({ kind: z.literal('document'), text: z.string(), document: z.string() }),
  /** One unit of a past change. The first speaks for all, and the others are `partOf` it. */
  Common.extend({
    kind: z.literal('change'),
    text: z.string(),
    outcome: z.string().optional(),
    partOf: MemoryId.optional(),
    /** Files that it changed, and that have no unit of their own. */
    otherPaths: z.array(z.string()).optional(),
  }),
  Common.extend({
    kind: z.literal('acceptance'),
    text: z.string(),
    reason: z.string().optional(),
    findingId: z.string(),
    /** The memories that the finding cited, whose words it may hold. */
    citedMemoryIds: z.array(z.string()).optional(),
  }),
]);
export type MemoryRecord = z.infer<typeof MemoryRecord>;
export type Lesson = Extract<MemoryRecord, { kind: LessonKind }>;

export function isLesson(memory: MemoryRecord): memory is Lesson {
  return 'evidence' in memory;
}
