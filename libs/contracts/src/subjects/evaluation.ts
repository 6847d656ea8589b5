import { z } from 'zod';
import { ChangeRef, RepositorySource } from '../change.js';
import { ListedPull } from '../discussion.js';
import { CommentRuling, HeldBackRemark, PullRemark } from '../evaluation.js';
import { PullRef } from '../pull.js';
import { Usage } from '../review.js';
import { request } from '../subject.js';

/** A finding or a known issue, as the judge reads it. Already redacted. */
const Claim = z.object({ text: z.string(), path: z.string().optional(), lines: z.string().optional() });

/** Every pair of a finding and a known issue that raise one problem, as indexes into the two lists. */
export const MatchFindings = request(
  'reasoning.evaluation.match.v1',
  z.object({ findings: z.array(Claim).min(1), issues: z.array(Claim).min(1) }),
  z.object({ pairs: z.array(z.tuple([z.int(), z.int()])), usage: Usage }),
);

/** For each remark, the index of an earlier thread that makes the same kind of request, if one does. */
export const JudgeLearnable = request(
  'reasoning.evaluation.learnable.v1',
  z.object({ threads: z.array(HeldBackRemark).min(1), remarks: z.array(HeldBackRemark).min(1) }),
  z.object({ rulings: z.array(z.object({ thread: z.int().nullable(), reason: z.string() })), usage: Usage }),
);

/** For each change, a ruling on each of its comments, in their order. */
export const ScoreComments = request(
  'reasoning.evaluation.score.v1',
  z.object({
    changes: z
      .array(
        z.object({ diff: z.string(), remarks: z.array(HeldBackRemark), comments: z.array(Claim).min(1) }),
      )
      .min(1),
  }),
  z.object({ rulings: z.array(z.array(CommentRuling)), usage: Usage }),
);

/** The changes that a branch took in, as its first parents show them, the newest first. */
export const ListMainline = request(
  'gateway.commits.mainline.v1',
  z.object({
    from: RepositorySource,
    after: z.iso.datetime().optional(),
    until: z.iso.datetime().optional(),
    limit: z.int().positive(),
  }),
  z.array(z.object({ change: ChangeRef, commit: z.string(), isByBot: z.boolean() })),
);

/** The threads that teachers other than the author began on its lines, oldest first. It gives way to live reviews. */
export const ReadRemarks = request(
  'gateway.remarks.read.v1',
  z.object({ ref: PullRef, pull: ListedPull }),
  z.object({
    remarks: z.array(PullRemark),
    /** Whether no person but its author began one, teacher or not. */
    isQuiet: z.boolean(),
  }),
);

/** `digest` changes whenever a prompt of `eval reviews` does. The others are of the judges of `eval learning`. */
export const DigestPrompts = request(
  'reasoning.evaluation.prompts.v1',
  z.object({}),
  z.object({ digest: z.string(), learnable: z.string(), score: z.string() }),
);

/** What has become of this process's model calls, if they go through a tape. A review hides some of it. */
export const ReportTape = request(
  'reasoning.evaluation.tape.v1',
  z.object({}),
  z.object({
    /** Answers taken from the tape, and those of them that were given to another wording of the prompt. */
    served: z.int(),
    reworded: z.int(),
    missing: z.int(),
    /** Whether the spending cap turned a call away. */
    capped: z.boolean(),
    /** Null when the model's price is not known. */
    paidUsd: z.number().nullable(),
    /** Why a call never got an answer. A lasting fault, such as a wrong key, will meet every call. */
    outage: z.object({ message: z.string(), lasting: z.boolean() }).optional(),
  }),
);
