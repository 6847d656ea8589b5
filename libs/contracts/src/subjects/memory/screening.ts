import { z } from 'zod';
import { Notices } from '../../memory/memory.js';
import { Doubt, RejectionMatch } from '../../memory/screening.js';
import { FindingFacts } from '../../review.js';
import { Scope } from '../../scope.js';
import { request } from '../../subject.js';

/** Which of these findings, all from one review, the team has rejected. Calls no language model. */
export const ScreenFindings = request(
  'memory.findings.screen.v1',
  z.object({
    scope: Scope,
    findings: z.array(FindingFacts),
    /** The version of the committed memory that holds too, once it is indexed. */
    committed: z.string().optional(),
  }),
  z.object({
    withheld: z.array(RejectionMatch),
    /** Each finding's closest first. */
    doubtful: z.array(Doubt),
    notices: Notices,
  }),
);

const Wording = FindingFacts.pick({ title: true, impact: true, fix: true }).extend(
  FindingFacts.pick({ category: true, quote: true, symbol: true }).partial().shape,
);

/** Whether two findings on the same code describe one issue. Reads no memory. */
export const CompareFindings = request(
  'memory.findings.compare.v1',
  z.object({
    pairs: z.array(z.tuple([Wording, Wording])),
    /** A model that gave both in one answer meant two issues, unless they are nearly identical. */
    fromOneAnswer: z.boolean().default(false),
  }),
  z.object({
    results: z.array(z.object({ same: z.boolean(), similarity: z.number() })),
    notices: Notices.default([]),
  }),
);
