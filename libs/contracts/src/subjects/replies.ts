import { z } from 'zod';
import { Intent } from '../pull.js';
import { Verdict } from '../memory/memory.js';
import { VerdictFields } from '../memory/requests.js';
import { Citation } from '../review.js';
import { Scope } from '../scope.js';
import { request } from '../subject.js';
import { ReadReply } from './reasoning.js';

/** Reads what a person said under a review, on a host or in Slack, and records it if it is a verdict. The caller shows the result. */
export const HandleReply = request(
  'workflow.reply.handle.v1',
  z.object({
    /** A thread whose last message is to be read, or a verdict that needs no reading, such as a button's. */
    said: z.union([
      /** With `needsModel`, a stock phrase is no verdict. */
      ReadReply.input.extend({ needsModel: z.boolean().optional() }),
      VerdictFields.pick({ verdict: true, reason: true, isImplied: true }),
    ]),
    by: z.string(),
    /** The verdicts that are recorded. None, for somebody who may not teach. */
    mayGive: z.array(Verdict).default(['accept', 'reject']),
    /** The findings that it may be about. Whoever answers one that `showsRejection` knows that they overrule somebody. */
    about: z.array(z.object({ findingId: z.string(), scope: Scope, showsRejection: z.boolean() })),
  }),
  z.object({
    /** `unread` is what no model could read, and no stock phrase decides. */
    intent: z.enum([...Intent.options, 'unread']),
    /** To a question. */
    answer: z.string().optional(),
    citations: z.array(Citation).optional(),
    /** What a verdict is on, where that is clear. */
    findingId: z.string().optional(),
    /** The verdict that now stands. Absent if the writer may not give it, or memory does not know the finding. */
    inForce: Verdict.optional(),
    /** Whose rejection stood in the way. */
    refusal: z.string().optional(),
  }),
);
