import { z } from 'zod';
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

/** Changes whenever a prompt that bears on an evaluation does. */
export const DigestPrompts = request(
  'reasoning.evaluation.prompts.v1',
  z.object({}),
  z.object({ digest: z.string() }),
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
