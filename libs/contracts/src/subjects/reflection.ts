// What workflow asks of a model about memories. Each fails with `unavailable` when there is none or its answer is unusable,
// and with `too-large` when it would cost more than it may.
import { z } from 'zod';
import { CheckRule, Offence } from '../memory/check.js';
import { DistilledLesson, KnownLesson, LessonPairs, Material, RelatedPair } from '../memory/distilled.js';
import { Memory } from '../memory/memory.js';
import { Usage } from '../review.js';
import { Scope } from '../scope.js';
import { request } from '../subject.js';

/** The most that one request may spend. */
const costUsd = z.number();
/** Whose daily cap it counts against. */
const scope = Scope;
const Spent = z.object({ model: z.string(), usage: Usage });
/** `failure` says why there is no answer. With `isTooMuch`, a smaller batch may get one, as in a small context window. */
const SpentOnBatch = Spent.extend({
  failure: z.object({ message: z.string(), isTooMuch: z.boolean() }).optional(),
});

export const DistilLessons = request(
  'reasoning.lessons.distil.v1',
  z.object({ scope, mission: z.string(), material: z.array(Material), known: z.array(KnownLesson), costUsd }),
  SpentOnBatch.extend({ lessons: z.array(DistilledLesson) }),
);

/** A pair that is left out of the answer is unrelated. */
export const RelateLessons = request(
  'reasoning.lessons.relate.v1',
  LessonPairs.extend({ scope, costUsd }),
  SpentOnBatch.extend({ relations: z.array(RelatedPair) }),
);

/** A statement is kept only with a quote that is really in one of the memories. */
export const AnswerFromMemory = request(
  'reasoning.question.answer.v1',
  z.object({ scope, question: z.string(), memories: z.array(Memory), costUsd }),
  Spent.extend({
    statements: z.array(
      z.object({ text: z.string(), support: z.array(z.object({ memoryId: z.string(), quote: z.string() })) }),
    ),
    unsupported: z.int(),
  }),
);

/** Has no `check` where the lesson is not structural. */
export const WriteCheck = request(
  'reasoning.check.write.v1',
  z.object({
    scope,
    lesson: Memory,
    offences: z.array(Offence),
    refused: z.object({ rule: z.string(), reason: z.string() }).optional(),
    costUsd,
  }),
  Spent.extend({
    check: z.object({ rule: CheckRule, broken: z.string().optional(), fixed: z.string() }).optional(),
  }),
);
