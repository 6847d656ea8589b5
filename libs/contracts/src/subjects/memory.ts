import { z } from 'zod';
import { Diagnosis } from '../health.js';
import {
  fitsOneMemory,
  ImportRow,
  Memory,
  MEMORY_TOO_LARGE,
  MemoryKind,
  Outcome,
  RecalledMemory,
  RecallQuery,
  Verdict,
} from '../memory.js';
import { FindingFacts } from '../review.js';
import { Scope } from '../scope.js';
import { request } from '../subject.js';

/** Says where memory did less than it could, such as keyword search alone. */
const notices = z.array(z.string());

/** Stores a rule. The same text for the same path is the same memory, however often it is added. */
export const AddMemory = request(
  'memory.add.v1',
  z
    .object({
      scope: Scope,
      text: z.string().regex(/\S/, 'must not be empty'),
      /** By default, the start of the text. */
      title: z.string().optional(),
      path: z.string().optional(),
      url: z.string().optional(),
      by: z.string().optional(),
    })
    .refine(fitsOneMemory, MEMORY_TOO_LARGE),
  z.object({ memory: Memory, outcome: Outcome, notices }),
);

/**
 * Stores one batch of rows, searchable when it returns. A row whose `id` is known updates its memory.
 * Every row is embedded before the reply, so keep a batch to about a hundred.
 */
export const ImportMemories = request(
  'memory.import.v1',
  z.object({ scope: Scope, rows: z.array(ImportRow) }),
  z.object({ added: z.int(), updated: z.int(), unchanged: z.int(), notices }),
);

/** Newest first. A page may hold fewer than `limit`; pass `next` as `cursor` until there is none. */
export const ListMemories = request(
  'memory.list.v1',
  z.object({
    scope: Scope,
    kind: MemoryKind.optional(),
    limit: z.int().min(1).max(1000).default(100),
    cursor: z.string().optional(),
  }),
  z.object({ memories: z.array(Memory), total: z.int(), next: z.string().optional() }),
);

/** `id` is a memory's id or its `sourceId`. */
const MemoryRef = z.object({ scope: Scope, id: z.string() });

/** Fails with `not-found`. */
export const GetMemory = request('memory.get.v1', MemoryRef, Memory);

/** Answers with what was forgotten, or fails with `not-found`. Forgetting a rejection lifts it. */
export const ForgetMemory = request('memory.forget.v1', MemoryRef, Memory);

/** In force when it returns. Fails with `not-found` when no review has raised the finding. */
export const RecordVerdict = request(
  'memory.verdict.record.v1',
  z
    .object({
      findingId: z.string(),
      verdict: Verdict,
      reason: z.string().optional(),
      by: z.string().optional(),
    })
    .refine(fitsOneMemory, MEMORY_TOO_LARGE),
  z.object({
    scope: Scope,
    finding: FindingFacts,
    /** The rejection that is now in force; absent after `accept`. */
    rejection: Memory.optional(),
    /** The ids of the rejections that an `accept` lifted. */
    lifted: z.array(z.string()),
    notices,
  }),
);

/** The best memories for each query, best first. */
export const Recall = request(
  'memory.recall.v1',
  z.object({ scope: Scope, queries: z.array(RecallQuery), limit: z.int().min(1).max(100) }),
  z.object({ results: z.array(z.object({ id: z.string(), memories: z.array(RecalledMemory) })), notices }),
);

/** Which of these findings the team has rejected. */
export const ScreenFindings = request(
  'memory.findings.screen.v1',
  z.object({ scope: Scope, findings: z.array(FindingFacts) }),
  z.object({
    withheld: z.array(z.object({ findingId: z.string(), reason: z.string(), memoryId: z.string() })),
    notices,
  }),
);

const Wording = FindingFacts.pick({ title: true, impact: true, fix: true });

/** Whether two findings on the same code describe one issue. Reads no memory. */
export const CompareFindings = request(
  'memory.findings.compare.v1',
  z.object({ pairs: z.array(z.tuple([Wording, Wording])) }),
  z.object({ results: z.array(z.object({ same: z.boolean(), similarity: z.number() })) }),
);

export const DiagnoseMemory = request('memory.diagnose.v1', z.object({}), z.array(Diagnosis));
