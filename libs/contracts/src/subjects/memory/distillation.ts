// Workflow runs a distillation. Memory says what is left to do, and stores what the model and graph answered.
import { z } from 'zod';
import { RepositorySource } from '../../change.js';
import { Offence } from '../../memory/check.js';
import { DistilledLesson, KnownLesson, LessonPairs, Material, RelatedPair } from '../../memory/distilled.js';
import { Memory } from '../../memory/memory.js';
import { Usage } from '../../review.js';
import { Scope } from '../../scope.js';
import { event, request, signal } from '../../subject.js';
import { ProveCheck } from '../graph/checks.js';
import { WriteCheck } from '../reflection.js';

/** Has a model distil whatever it has not yet read. Work that is cut short resumes with the next one. */
export const DistillationRequested = event(
  'memory.distillation.requested.v1',
  z.object({
    scope: Scope,
    runId: z.string(),
    costUsd: z.number().positive().default(5),
    /** Limits the run to this memory, and the lessons that it gives. */
    only: z.string().optional(),
    /** Where checks are tried. By default, the hosted repository that the scope names. */
    code: RepositorySource.optional(),
    /** The repository's `ignore` patterns. By default, those of the scope's own repository. */
    ignore: z.array(z.string()).optional(),
  }),
);

/** How far a run has come. The last one of a run is `finished`. */
export const DistillationProgressed = signal(
  'memory.distillation.progressed.v1',
  z.object({
    scope: Scope,
    runId: z.string(),
    finished: z.boolean(),
    read: z.int(),
    left: z.int(),
    learned: z.int(),
    merged: z.int(),
    superseded: z.int(),
    checks: z.object({ active: z.int(), refused: z.int(), waiting: z.int() }),
    usage: Usage,
    /** Why some are left. */
    problem: z.string().optional(),
  }),
);

const ids = z.array(z.string());
const model = z.string();
/** `ignore` is the repository's list. Nothing in the answer quotes those files, since a model will read it. */
const ForModel = z.object({ scope: Scope, ignore: z.array(z.string()) });

/** The ids of the memories that wait for this step, in batches that fit one call to a model. */
export const ListBacklog = request(
  'memory.backlog.list.v1',
  ForModel.extend({
    step: z.enum(['read', 'relate', 'try-check', 'write-check']),
    only: z.string().optional(),
  }),
  z.object({
    batches: z.array(ids),
    /** Whether any of them quotes a file, so that the `ignore` list bears on this step. */
    quotesFiles: z.boolean(),
  }),
);

/** Material as it was when a model was given it. Whatever has changed since then gives no lesson. */
const versions = z.array(z.object({ id: z.string(), version: z.int() }));

/** Those of a batch that are still unread, and the `known` lessons that are nearest to them. */
export const GetUnreadMaterial = request(
  'memory.material.get.v1',
  ForModel.extend({ ids }),
  z.object({ mission: z.string(), material: z.array(Material), known: z.array(KnownLesson), versions }),
);

/** Stores the lessons that a model wrote, and marks their material as read. */
export const StoreLessons = request(
  'memory.lessons.store.v1',
  z.object({ scope: Scope, versions, lessons: z.array(DistilledLesson), model }),
  z.object({ learned: z.int() }),
);

/** Those of a batch that are still to be related, each paired with its nearest lessons. */
export const GetLessonPairs = request(
  'memory.lesson-pairs.get.v1',
  z.object({ scope: Scope, ids }),
  LessonPairs.extend({ ids }),
);

/** Merges and supersedes as a model's relations say, and marks the lessons of `ids` as related. */
export const StoreRelations = request(
  'memory.relations.store.v1',
  z.object({
    scope: Scope,
    ids,
    /** Absent when there was no pair to ask about. */
    answer: z.object({ relations: z.array(RelatedPair), model }).optional(),
  }),
  z.object({ merged: z.int(), superseded: z.int() }),
);

const LessonRef = ForModel.extend({ id: z.string() });
/** A digest of a task. The task's result is dropped if the lesson, its code or its check has changed since. */
const version = z.string();

/** What is next for a lesson's check, if anything. */
export const GetCheckTask = request(
  'memory.check-task.get.v1',
  LessonRef,
  z.object({
    task: z
      .object({
        step: z.enum(['write', 'try', 'repair']),
        lesson: Memory,
        offences: z.array(Offence),
        version,
      })
      .optional(),
  }),
);

/** Has no `check` where the model gave up. */
export const StoreWrittenCheck = request(
  'memory.check-task.written.v1',
  LessonRef.extend({ version, model, check: WriteCheck.output.shape.check }),
  z.object({}),
);

export const StoreCheckTrial = request(
  'memory.check-task.tried.v1',
  LessonRef.extend({ version, ...ProveCheck.output.shape }),
  z.object({}),
);
